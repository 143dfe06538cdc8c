"""Reads a request's JSON or query into a model, or refuses it with a 400 that says what is wrong."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar

from aiohttp import web
from pydantic import BaseModel, ValidationError

from bot.web.guards import read_bytes

Shape = TypeVar("Shape", bound=BaseModel)


async def read_body(request: web.Request, shape: type[Shape], limit: int | None = None) -> Shape:
    body = await read_bytes(request, limit)
    with _explained():
        return shape.model_validate_json(body)


def read_query(request: web.Request, shape: type[Shape]) -> Shape:
    """From the query and the path's variables. An empty value counts as not given."""
    given = {name: value for name, value in {**request.query, **request.match_info}.items() if value}
    with _explained():
        return shape.model_validate({name: value.encode(errors="replace").decode() for name, value in given.items()})


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        problem = error.errors()[0]
        raise web.HTTPBadRequest(text=": ".join([*map(str, problem["loc"]), problem["msg"]])) from None
