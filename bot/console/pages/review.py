"""The review queue."""

import asyncio
import json

from aiohttp import web
from pydantic import BaseModel, Field

from bot.console.page import Page, Workspace, download, found
from bot.desk.review import Mark, ReviewQueue
from bot.web.shapes import read_body, read_query
from gate.reply import Verdict

page = Page()


class Hand(BaseModel):
    count: int = Field(1, ge=1, le=200)


class One(BaseModel):
    key: str


class Marking(BaseModel):
    mark: Mark | None  # None puts the turn back
    expect: Verdict | None = None
    answer: str = Field("", max_length=5000)


@page.route("GET", "review")
def deal(request: web.Request, workspace: Workspace) -> object:
    queue = ReviewQueue(workspace.store, workspace.name)
    dealt = queue.deal(read_query(request, Hand).count)
    turns = [vars(turn) | {"history": queue.history(turn.conversation, turn.at)} for turn in dealt]
    return {"turns": turns, "counts": queue.counts()}


@page.route("PUT", "review/{key}")
async def mark(request: web.Request, workspace: Workspace) -> None:
    key, given = read_query(request, One).key, await read_body(request, Marking)
    queue = ReviewQueue(workspace.store, workspace.name)
    found(await asyncio.to_thread(queue.mark, key, given.mark, given.expect, given.answer.strip()), "question")


@page.route("GET", "labels.jsonl")
def labels(_: web.Request, workspace: Workspace) -> object:
    lines = (json.dumps(label, ensure_ascii=False) for label in ReviewQueue(workspace.store, workspace.name).labels())
    return download("labels.jsonl", "".join(f"{line}\n" for line in lines).encode(), "application/jsonl")
