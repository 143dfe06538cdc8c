"""Curated answers."""

import asyncio
import secrets
from typing import Annotated

from aiohttp import web
from pydantic import BaseModel, Field

from bot.console.page import Number, Page, Workspace, found
from bot.desk.gaps import Gaps
from bot.web.shapes import read_body
from gate.answering.understand import MAX_QUESTION_CHARACTERS
from gate.indexing.curated import CuratedAnswer, curated_answers, put_curated, remove_curated

page = Page()
_MAX_BYTES = 2**18


class Written(BaseModel):
    questions: list[Annotated[str, Field(max_length=MAX_QUESTION_CHARACTERS)]] = Field(max_length=20)
    answer: str = Field(max_length=4000)  # the gate gives this much whole
    gap: Number | None = None  # the gap that this closes


@page.route("GET", "answers")
def listed(_: web.Request, workspace: Workspace) -> object:
    return {"answers": curated_answers(workspace.indexer)}


@page.route("POST", "answers")
@page.route("PUT", "answers/{id}")
async def write(request: web.Request, workspace: Workspace) -> object:
    written = await read_body(request, Written, _MAX_BYTES)

    def save() -> CuratedAnswer:
        answer_id = _existing(request, workspace) if "id" in request.match_info else secrets.token_hex(6)
        curated = CuratedAnswer(answer_id, tuple(written.questions), written.answer)
        put_curated(workspace.indexer, curated)
        if written.gap:
            Gaps(workspace.store, workspace.name).close(written.gap)
        return curated

    return await asyncio.to_thread(save)


@page.route("DELETE", "answers/{id}")
def remove(request: web.Request, workspace: Workspace) -> None:
    remove_curated(workspace.indexer, _existing(request, workspace))


def _existing(request: web.Request, workspace: Workspace) -> str:
    known = (each.id for each in curated_answers(workspace.indexer) if each.id == request.match_info["id"])
    return found(next(known, None), "answer")
