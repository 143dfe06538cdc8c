"""What a page's handlers are made of."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Annotated, TypeVar

from aiohttp import web
from pydantic import Field

from bot.assistant import Assistant
from bot.following import Follower
from gate.answering.gate import Gate
from gate.indexing.indexer import Indexer
from gate.store.store import Store

PAGE_SIZE = 50
Number = Annotated[int, Field(ge=0, lt=2**63)]  # what the store can take

Found = TypeVar("Found")


@dataclass(frozen=True)
class Workspace:
    """The document set that a request is about, which `?set=` names."""

    name: str
    assistant: Assistant
    gate: Gate
    follower: Follower

    @property
    def store(self) -> Store:
        return self.assistant.desk.store

    @property
    def indexer(self) -> Indexer:
        return self.follower.indexer


# Returns a response, or what becomes JSON, dataclasses included. One that is not `async` runs in a thread.
PageHandler = Callable[[web.Request, Workspace], Awaitable[object] | object]


class Page:
    def __init__(self) -> None:
        self.handlers: list[tuple[str, str, PageHandler]] = []

    def route(self, method: str, path: str) -> Callable[[PageHandler], PageHandler]:
        """Serve the decorated function at /api/admin/`path`, behind the token."""

        def add(handler: PageHandler) -> PageHandler:
            self.handlers.append((method, path, handler))
            return handler

        return add


def found(value: Found | None, what: str) -> Found:
    if not value:
        raise web.HTTPNotFound(text=f"There is no such {what}.")
    return value


def download(name: str, body: bytes, content_type: str) -> web.Response:
    disposition = {"Content-Disposition": f'attachment; filename="{name}"'}
    return web.Response(body=body, content_type=content_type, headers=disposition)
