"""Generated questions."""

import asyncio

from aiohttp import web
from pydantic import BaseModel

from bot.console.page import PAGE_SIZE, Number, Page, Workspace, found
from bot.web.shapes import read_body, read_query
from gate.store.inventory import Inventory

page = Page()


class Listing(BaseModel):
    after: Number = 0
    search: str = ""
    origin: str = ""
    hidden: bool = False


class One(BaseModel):
    id: Number


class Change(BaseModel):
    hidden: bool


@page.route("GET", "questions")
def listed(request: web.Request, workspace: Workspace) -> object:
    wanted, inventory = read_query(request, Listing), Inventory(workspace.store, workspace.name)
    questions = inventory.questions(wanted.search, wanted.origin, wanted.hidden, wanted.after, PAGE_SIZE)
    return {"questions": questions, "next": questions[-1].id if len(questions) == PAGE_SIZE else None}


@page.route("PATCH", "questions/{id}")
async def change(request: web.Request, workspace: Workspace) -> None:
    question, hidden = read_query(request, One).id, (await read_body(request, Change)).hidden
    found(await asyncio.to_thread(Inventory(workspace.store, workspace.name).hide, question, hidden), "question")
