"""The JSON API."""

import asyncio
from dataclasses import asdict
from typing import Any
from urllib.parse import quote

from aiohttp import web
from aiohttp.typedefs import Handler
from pydantic import BaseModel, Field

from bot.assistant import LIMITED, TICKETS_AN_HOUR, Assistant, Sender
from bot.desk.desk import Desk
from bot.desk.masking import find_contact
from bot.desk.turns import Feedback
from bot.rate_limit import RateLimit
from bot.reply import BotReply, Outcome
from bot.web.clients import client_of
from bot.web.conversations import ConversationIds
from bot.web.shapes import read_body
from gate.answering.understand import MAX_QUESTION_CHARACTERS

CHANNEL = "web"
RETRY_SOON = {"Retry-After": "2"}
FAILURE_STATUS = {Outcome.INVALID: 400, Outcome.LIMITED: 429, Outcome.BUSY: 503, Outcome.UNAVAILABLE: 503}
RETRY_HEADERS = {429: {"Retry-After": str(3600 // TICKETS_AN_HOUR)}, 503: RETRY_SOON}


class InConversation(BaseModel):
    conversation: str | None = None
    set: str | None = None


class Question(InConversation):
    question: str


class Rating(InConversation):
    turn: str
    feedback: Feedback | None


class Handoff(InConversation):
    contact: str = Field(max_length=254)
    note: str = Field("", max_length=MAX_QUESTION_CHARACTERS)


class Api:
    """Its port opens before there is an assistant, so that a port in use is reported at once."""

    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self.assistant: Assistant | None = None
        self.conversations = ConversationIds(desk.secret)
        self._limit = RateLimit(desk.settings.rate_limit, 60)

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/health", self._health),
            web.post("/api/ask", self._limited(self._ask)),
            web.post("/api/feedback", self._limited(self._rate)),
            web.post("/api/handoff", self._limited(self._hand_off)),
            web.get("/api/assistant", self._limited(self._describe)),
            web.get("/api/passage", self._limited(self._passage)),
            web.get("/api/document", self._limited(self._document)),
        ]

    def started(self) -> Assistant:
        if self.assistant is None:
            raise web.HTTPServiceUnavailable(text="I'm starting up. Please try again in a moment.", headers=RETRY_SOON)
        return self.assistant

    def _limited(self, handler: Handler) -> Handler:
        """Each path has an allowance of its own, so that opening sources costs no questions."""

        async def handle(request: web.Request) -> web.StreamResponse:
            if seconds := self._limit.wait((handler, self._sender(request).client)):
                self.desk.metrics.limited.labels(CHANNEL).inc()
                raise web.HTTPTooManyRequests(text=LIMITED.text, headers={"Retry-After": str(seconds)})
            return await handler(request)

        return handle

    async def _health(self, _: web.Request) -> web.Response:
        if self.assistant is None or not await self.assistant.ready():
            status = "unavailable" if self.assistant else "starting"
            return web.json_response({"status": status}, status=503, headers=RETRY_SOON)
        return web.json_response({"status": "ok", "generating": await _generating(self.assistant)})

    async def _ask(self, request: web.Request) -> web.Response:
        body = await read_body(request, Question)
        assistant, set_name = self._served(body.set)
        name = self._continued(body.conversation)
        conversation = self.desk.conversation(CHANNEL, name, set_name)
        return _respond(await assistant.reply(body.question, conversation, self._sender(request)), name)

    async def _rate(self, request: web.Request) -> web.Response:
        body = await read_body(request, Rating)
        assistant, set_name = self._served(body.set)
        conversation = self.desk.conversation(CHANNEL, body.conversation or "", set_name)
        if not await assistant.rate(conversation, body.turn, body.feedback):
            raise web.HTTPNotFound(text="This conversation has no such turn.")
        return web.json_response({"feedback": body.feedback})

    async def _hand_off(self, request: web.Request) -> web.Response:
        body = await read_body(request, Handoff)
        assistant, set_name = self._served(body.set)
        if not (contact := find_contact(body.contact)):
            raise web.HTTPBadRequest(text="Please give an email address or a phone number.")
        name = self._continued(body.conversation)
        conversation = self.desk.conversation(CHANNEL, name, set_name)
        return _respond(await assistant.hand_off(conversation, self._sender(request), contact, body.note.strip()), name)

    async def _describe(self, request: web.Request) -> web.Response:
        assistant, set_name = self._served(request.query.get("set"))
        settings, starters = assistant.library.sets[set_name], await assistant.library.starters(set_name)
        generating = await _generating(assistant) if set_name == assistant.settings.set else None
        return web.json_response(
            {"title": settings.title, "greeting": settings.greeting, "starters": starters, "generating": generating}
        )

    async def _passage(self, request: web.Request) -> web.Response:
        assistant, set_name = self._served(request.query.get("set"))
        passage = await asyncio.to_thread(assistant.library.gates[set_name].passage, request.query.get("key", ""))
        if passage is None:
            raise web.HTTPNotFound(text="This passage is no longer in the documents.")
        file = await asyncio.to_thread(assistant.library.downloadable, set_name, request.query["key"])
        return web.json_response({"text": passage.text, "source": asdict(passage.source), "download": file is not None})

    async def _document(self, request: web.Request) -> web.StreamResponse:
        assistant, set_name = self._served(request.query.get("set"))
        file = await asyncio.to_thread(assistant.library.downloadable, set_name, request.query.get("key", ""))
        if file is None:
            raise web.HTTPNotFound(text="This document cannot be downloaded.")
        # Never shown in place: an HTML document would run on the console's origin.
        attachment = f"attachment; filename*=UTF-8''{quote(file.name, safe='')}"
        headers = {"Content-Disposition": attachment, "Content-Type": "application/octet-stream"}
        return web.FileResponse(file, headers=headers)

    def _served(self, set_name: str | None) -> tuple[Assistant, str]:
        assistant = self.started()
        if set_name and set_name not in assistant.library.sets:
            raise web.HTTPNotFound(text="No document set of that name is published.")
        return assistant, set_name or assistant.settings.set

    def _continued(self, claimed: str | None) -> str:
        """An invented id begins a new conversation."""
        return claimed if claimed and self.conversations.is_ours(claimed) else self.conversations.issue()

    def _sender(self, request: web.Request) -> Sender:
        return Sender(client_of(request, self.desk.settings.trusted_proxies))


def _respond(reply: BotReply, conversation: str) -> web.Response:
    status = FAILURE_STATUS.get(reply.verdict, 200)
    content = _public(reply) | {"conversation": conversation} | ({"error": reply.text} if status != 200 else {})
    return web.json_response(content, status=status, headers=RETRY_HEADERS.get(status))


async def _generating(assistant: Assistant) -> dict[str, int] | None:
    progress = await assistant.library.progress()
    return {"done": progress.done, "total": progress.total} if progress else None


def _public(reply: BotReply) -> dict[str, Any]:
    fields = {name: value for name, value in asdict(reply).items() if name != "reason"}
    return fields | {"offers_handoff": reply.offers_handoff, "more": [_public(further) for further in reply.more]}
