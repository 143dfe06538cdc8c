"""The action webhook that Rasa calls: rasa-sdk's executor inside aiohttp."""

import asyncio
import inspect
import logging
from collections.abc import Callable, Sequence
from typing import Any

from aiohttp import ClientError, ClientTimeout, request, web
from rasa_sdk import Action, ActionExecutionRejection
from rasa_sdk.executor import ActionExecutor

from bot.library import Library
from bot.web.guards import is_secret

MAX_CALL_BYTES = 32 * 2**20  # a stock Rasa sends the whole session with each call

log = logging.getLogger(__name__)


class Webhook:
    def __init__(self, actions: Sequence[Action], library: Library, token: str | None) -> None:
        self._executor = ActionExecutor()
        for action in actions:
            self._executor.register_function(action.name(), _off_the_loop(action.run))
        self._library = library
        self._token = token

    def app(self) -> web.Application:
        app = web.Application(client_max_size=MAX_CALL_BYTES)
        app.add_routes([web.post("/webhook", self._call), web.get("/health", self._health)])
        return app

    async def _health(self, _: web.Request) -> web.Response:
        ready = await self._library.ready()
        return web.json_response({"status": "ok" if ready else "unavailable"}, status=200 if ready else 503)

    async def _call(self, incoming: web.Request) -> web.Response:
        # Rasa's endpoints.yml sends its `token` in the query. A header keeps it out of URLs.
        given = incoming.query.get("token") or incoming.headers.get("Authorization", "").removeprefix("Bearer ")
        if self._token and not is_secret(given, self._token):
            return _error(401, "The token is missing or wrong.")
        try:
            call = await incoming.json()
            name, _ = str(call["next_action"]), call["tracker"]["sender_id"]
        except (ValueError, LookupError, TypeError, RecursionError, web.RequestPayloadError):
            return _error(400, "The body is not a Rasa action call.")
        if name in self._executor.actions:
            return await self._run(name, call)
        if url := self._library.settings.forward_actions:
            return await self._forward(str(url), name, call)
        return _error(404, f"No action is named {name}.", action_name=name)

    async def _run(self, name: str, call: dict[str, Any]) -> web.Response:
        try:
            # A Rasa with `enable_selective_domain` sends no domain, and the executor refuses to run without one.
            result = await self._executor.run(call | {"domain": call.get("domain") or {"version": "3.1"}})
        except ActionExecutionRejection as rejection:
            return _error(400, rejection.message, action_name=name)
        except Exception:
            log.exception("The action %s failed.", name)
            return _error(500, f"The action {name} failed.")
        return web.json_response(result.model_dump() if result else {})

    async def _forward(self, url: str, name: str, call: dict[str, Any]) -> web.Response:
        timeout = ClientTimeout(self._library.settings.timeout)
        try:
            async with request("POST", url, json=call, timeout=timeout) as response:
                return web.Response(body=await response.read(), status=response.status, content_type="application/json")
        except (ClientError, TimeoutError) as error:
            log.error("The action server that runs %s did not reply (%s).", name, type(error).__name__)
            return _error(502, f"The action server that runs {name} did not reply.")


def _off_the_loop(run: Callable[..., Any]) -> Callable[..., Any]:
    """rasa-sdk calls a plain function on the event loop, where one slow action would stall every conversation."""

    async def in_thread(dispatcher: Any, tracker: Any, domain: Any) -> Any:
        return await asyncio.to_thread(run, dispatcher, tracker, domain)

    return run if inspect.iscoroutinefunction(run) else in_thread


def _error(status: int, message: str, **details: str) -> web.Response:
    return web.json_response({"error": message, **details}, status=status)
