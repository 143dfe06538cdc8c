"""The turn log, by conversation."""

from aiohttp import web
from pydantic import BaseModel

from bot.console.page import PAGE_SIZE, Page, Workspace, found
from bot.desk.turns import Filter
from bot.web.api import CHANNEL
from bot.web.shapes import read_query

page = Page()
_TURNS_SHOWN = 500


class Listing(BaseModel):
    after: float | None = None
    search: str = ""
    verdict: str = ""
    feedback: str = ""
    channel: str = ""


class One(BaseModel):
    key: str


@page.route("GET", "conversations")
def listed(request: web.Request, workspace: Workspace) -> object:
    given = read_query(request, Listing)
    wanted = Filter(given.search.strip(), given.verdict, given.feedback, given.channel)
    rows = workspace.assistant.desk.turns.conversations(workspace.name, wanted, given.after, PAGE_SIZE)
    return {
        "conversations": [{"key": turn.conversation, "turns": length, "latest": turn} for turn, length in rows],
        "next": rows[-1][0].at if len(rows) == PAGE_SIZE else None,
    }


@page.route("GET", "conversations/{key}")
def transcript(request: web.Request, workspace: Workspace) -> object:
    key = _key(request, workspace)
    return {"key": key, "turns": found(workspace.assistant.desk.turns.latest(key, _TURNS_SHOWN), "conversation")}


@page.route("DELETE", "conversations/{key}")
async def erase(request: web.Request, workspace: Workspace) -> None:
    found(await workspace.assistant.erase(_key(request, workspace)), "conversation")


def _key(request: web.Request, workspace: Workspace) -> str:
    """A conversation's key, or the id that /api/ask gave its user, which has a dot."""
    key = read_query(request, One).key
    return workspace.assistant.desk.conversation(CHANNEL, key, workspace.name).key if "." in key else key
