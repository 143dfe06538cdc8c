"""GET /metrics, for Prometheus."""

import asyncio

from aiohttp import web
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest

from bot.settings import reveal
from bot.web.api import Api
from bot.web.guards import require_token


def metrics_route(api: Api) -> web.RouteDef:
    desk = api.desk

    async def handle(request: web.Request) -> web.Response:
        if not desk.settings.public_metrics:
            require_token(request, reveal(desk.settings.metrics_token), await asyncio.to_thread(desk.console_token))
        desk.metrics.ready.set(api.assistant is not None and await api.assistant.ready())
        waiting = await asyncio.to_thread(desk.jobs.waiting)
        desk.metrics.waiting.clear()
        for kind, count in waiting.items():
            desk.metrics.waiting.labels(kind).set(count)
        body = generate_latest(desk.metrics.registry)
        return web.Response(body=body, headers={"Content-Type": CONTENT_TYPE_PLAIN_0_0_4})

    return web.get("/metrics", handle)
