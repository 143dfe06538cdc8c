"""Requests for a person."""

import asyncio
from typing import Literal

from aiohttp import web
from pydantic import BaseModel

from bot.console.page import PAGE_SIZE, Number, Page, Workspace, found
from bot.desk.tickets import Ticket
from bot.web.shapes import read_body, read_query

page = Page()


class Listing(BaseModel):
    after: Number | None = None
    status: Literal["open", "closed"] = "open"


class One(BaseModel):
    id: Number


class Change(BaseModel):
    is_open: bool


@page.route("GET", "tickets")
def listed(request: web.Request, workspace: Workspace) -> object:
    wanted, tickets = read_query(request, Listing), workspace.assistant.desk.tickets
    rows = tickets.page(workspace.name, wanted.status == "open", wanted.after, PAGE_SIZE)
    return {
        "tickets": [vars(ticket) | {"deliveries": deliveries} for ticket, deliveries in rows],
        "next": rows[-1][0].id if len(rows) == PAGE_SIZE else None,
        "destinations": tickets.destinations,
    }


@page.route("PATCH", "tickets/{id}")
async def change(request: web.Request, workspace: Workspace) -> None:
    is_open = (await read_body(request, Change)).is_open
    await asyncio.to_thread(lambda: workspace.assistant.desk.tickets.set_open(_ticket(request, workspace), is_open))


@page.route("POST", "tickets/{id}/send")
def send_again(request: web.Request, workspace: Workspace) -> None:
    workspace.assistant.desk.tickets.send_again(_ticket(request, workspace))


def _ticket(request: web.Request, workspace: Workspace) -> Ticket:
    return found(workspace.assistant.desk.tickets.get(read_query(request, One).id), "ticket")
