"""The JSON API."""

import asyncio
import secrets
from dataclasses import asdict
from typing import Any, TypeVar

from aiohttp import web
from pydantic import BaseModel, ValidationError

from bot.assistant import Assistant
from bot.reply import BotReply, Outcome
from bot.web.conversations import ConversationIds

RETRY_SOON = {"Retry-After": "2"}
STARTER_COUNT = 3
FAILURE_STATUS = {Outcome.INVALID: 400, Outcome.BUSY: 503, Outcome.UNAVAILABLE: 503}

Body = TypeVar("Body", bound=BaseModel)


class Question(BaseModel):
    question: str
    conversation: str | None = None
    set: str | None = None


class Api:
    """Its port opens before there is an assistant, so that a port in use is reported at once."""

    def __init__(self) -> None:
        self.assistant: Assistant | None = None
        self.conversations = ConversationIds(secrets.token_bytes())

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/health", self._health),
            web.post("/api/ask", self._ask),
            web.get("/api/assistant", self._describe),
            web.get("/api/passage", self._passage),
        ]

    async def _health(self, _: web.Request) -> web.Response:
        if self.assistant is None or not await self.assistant.ready():
            status = "unavailable" if self.assistant else "starting"
            return web.json_response({"status": status}, status=503, headers=RETRY_SOON)
        return web.json_response({"status": "ok", "generating": await _generating(self.assistant)})

    async def _ask(self, request: web.Request) -> web.Response:
        body = await read_body(request, Question)
        assistant, set_name = self._served(body.set)
        # An id from before a restart is as unknown as an invented one. Both begin a new conversation.
        claimed = body.conversation or ""
        conversation = claimed if self.conversations.is_ours(claimed) else self.conversations.issue()
        reply = await assistant.reply(body.question, conversation=conversation, channel="web", set_name=set_name)
        status = FAILURE_STATUS.get(reply.verdict, 200)
        content = _public(reply) | {"conversation": conversation} | ({"error": reply.text} if status != 200 else {})
        return web.json_response(content, status=status, headers=RETRY_SOON if status == 503 else None)

    async def _describe(self, request: web.Request) -> web.Response:
        assistant, set_name = self._served(request.query.get("set"))
        settings, gate = assistant.library.sets[set_name], assistant.library.gates[set_name]
        starters = settings.starters
        if starters is None:
            starters = tuple(await asyncio.to_thread(lambda: gate.starters(STARTER_COUNT) if gate.ready else []))
        generating = await _generating(assistant) if set_name == assistant.settings.set else None
        return web.json_response(
            {"title": settings.title, "greeting": settings.greeting, "starters": starters, "generating": generating}
        )

    async def _passage(self, request: web.Request) -> web.Response:
        assistant, set_name = self._served(request.query.get("set"))
        passage = await asyncio.to_thread(assistant.library.gates[set_name].passage, request.query.get("key", ""))
        if passage is None:
            raise web.HTTPNotFound(text="This passage is no longer in the documents.")
        return web.json_response({"text": passage.text, "source": asdict(passage.source)})

    def _served(self, set_name: str | None) -> tuple[Assistant, str]:
        if self.assistant is None:
            raise web.HTTPServiceUnavailable(text="I'm starting up. Please try again in a moment.", headers=RETRY_SOON)
        if set_name and set_name not in self.assistant.library.sets:
            raise web.HTTPNotFound(text="No document set of that name is published.")
        return self.assistant, set_name or self.assistant.settings.set


async def read_body(request: web.Request, shape: type[Body]) -> Body:
    """The request's JSON, or a 400 that says what is wrong with it."""
    try:
        return shape.model_validate_json(await request.read())
    except web.RequestPayloadError:
        raise web.HTTPBadRequest(text="The body cannot be decoded.") from None
    except ValidationError as error:
        problem = error.errors()[0]
        raise web.HTTPBadRequest(text=": ".join([*map(str, problem["loc"]), problem["msg"]])) from None


async def _generating(assistant: Assistant) -> dict[str, int] | None:
    progress = await assistant.library.progress()
    return {"done": progress.done, "total": progress.total} if progress else None


def _public(reply: BotReply) -> dict[str, Any]:
    fields = {name: value for name, value in asdict(reply).items() if name != "reason"}
    return fields | {"more": [_public(further) for further in reply.more]}
