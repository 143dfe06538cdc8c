"""What `askgate serve` and `askgate actions` run."""

import asyncio
import logging
from collections.abc import Callable, Mapping, Sequence
from contextlib import AsyncExitStack
from pathlib import Path

from tqdm import tqdm

from actions.answer import ActionAnswer
from bot.assistant import Assistant
from bot.chats.chat import Chat
from bot.console.console import Console
from bot.delivery import webhook_worker
from bot.desk.desk import Desk
from bot.library import Library
from bot.listening import listen, until_stopped
from bot.owner_actions import load_owner_actions
from bot.redaction import hide_in_logs
from bot.settings import ServerSettings, reveal
from bot.web.api import Api
from bot.web.app import create_app
from bot.web.monitoring import metrics_route
from bot.webhook import Webhook
from bot.worker import in_background

log = logging.getLogger(__name__)


async def serve(
    sets: Mapping[str, ServerSettings],
    settings_of: Callable[[str], ServerSettings],
    project: Path,
    paths: Sequence[str],
) -> None:
    """`sets` are the published ones, the default first. `settings_of` gives the console any other."""
    settings = next(iter(sets.values()))
    desk = Desk.open(settings, create=bool(paths))
    hide_in_logs([*settings.secrets, desk.console_token()])
    api = Api(desk)
    chats = _chats(desk)
    # The channels open first and must also close first, while the assistant can still finish their questions.
    async with AsyncExitStack() as core, AsyncExitStack() as channels:
        console = Console(api, settings_of)
        routes = [*console.routes(), metrics_route(api), *(route for chat in chats for route in chat.routes())]
        public = listen(create_app(api, routes), settings.host, settings.port, drain_seconds=settings.timeout)
        url = await channels.enter_async_context(public)
        for chat in chats:
            await core.enter_async_context(chat.connected())
        api.assistant = assistant = await core.enter_async_context(Assistant.start(sets, desk, project, paths))
        await core.enter_async_context(console.workspaces)
        await core.enter_async_context(in_background(_show_generation(assistant.library)))
        if settings.handoff_webhook:
            await core.enter_async_context(webhook_worker(desk).running())
        for chat in chats:
            await channels.enter_async_context(chat.answering(assistant))
        log.info("The console is at %s. `askgate token` prints its token.", url / "admin")
        await until_stopped(f"Ready at {url}")
        log.info("Stopping.")


def _chats(desk: Desk) -> list[Chat]:
    """Their libraries take seconds to import, so each is loaded only if its token is set."""
    chats: list[Chat] = []
    if desk.settings.slack_bot_token:
        from bot.chats.slack import Slack

        chats.append(Slack(desk))
    if desk.settings.telegram_token:
        from bot.chats.telegram import Telegram

        chats.append(Telegram(desk))
    return chats


async def serve_actions(settings: ServerSettings, project: Path) -> None:
    owner_actions = load_owner_actions(project)
    library = await asyncio.to_thread(Library.open, {settings.set: settings}, ())
    # On a stock channel the caller writes the metadata, so it may not choose the set.
    answer = ActionAnswer(lambda question, history, _: library.ask(question, history))
    hide_in_logs(settings.secrets)
    app = Webhook([answer, *owner_actions], library, reveal(settings.actions_token)).app()
    async with listen(
        app, settings.host, settings.actions_port, drain_seconds=settings.timeout, cancel_abandoned=True
    ) as url:
        await until_stopped(f"Ready at {url / 'webhook'}")


async def _show_generation(library: Library) -> None:
    """Draw a bar whenever questions are being generated. A log gets a line at each end instead."""
    while True:
        if progress := await library.progress():
            log.info("Generating questions for %d passages, and answering meanwhile.", progress.total - progress.done)
            with tqdm(total=progress.total, initial=progress.done, unit="passage", leave=False, disable=None) as bar:
                while progress := await library.progress():
                    bar.total = progress.total
                    bar.update(progress.done - bar.n)
                    await asyncio.sleep(1)
            log.info("All questions are generated.")
        await asyncio.sleep(1)
