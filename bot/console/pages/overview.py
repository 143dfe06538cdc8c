"""The overview: figures over time, and the calibrated promise."""

from aiohttp import web
from pydantic import BaseModel, Field

from bot.console.page import Page, Workspace
from bot.desk.figures import figures
from bot.desk.forgetting import DAY
from bot.web.shapes import read_query

page = Page()


class Span(BaseModel):
    days: int = Field(30, ge=1, le=366)
    utc_offset: int = Field(0, ge=-DAY, le=DAY)


@page.route("GET", "overview")
def overview(request: web.Request, workspace: Workspace) -> object:
    span, gate = read_query(request, Span), workspace.gate
    whole, steps = figures(workspace.store, workspace.name, span.days, span.utc_offset)
    return {
        "whole": whole,
        "steps": steps,
        "open_tickets": workspace.assistant.desk.tickets.count_open(workspace.name),
        "ready": gate.ready,  # also brings the promise up to date
        "threshold": gate.threshold,
        "promise": str(gate.promise) if gate.promise else None,
        "lapse": gate.lapse,
    }
