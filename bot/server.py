"""What `askgate serve` and `askgate actions` run."""

import asyncio
import logging
from collections.abc import Mapping, Sequence
from contextlib import AsyncExitStack
from pathlib import Path

from tqdm import tqdm

from actions.answer import ActionAnswer
from bot.assistant import Assistant
from bot.library import Library
from bot.listening import listen, until_stopped
from bot.owner_actions import load_owner_actions
from bot.settings import ServerSettings
from bot.web.api import Api
from bot.web.app import create_app
from bot.webhook import Webhook

log = logging.getLogger(__name__)


async def serve(sets: Mapping[str, ServerSettings], project: Path, paths: Sequence[str]) -> None:
    settings = next(iter(sets.values()))
    api = Api()
    # The channels open first and must also close first, while the assistant can still finish their questions.
    async with AsyncExitStack() as core, AsyncExitStack() as channels:
        public = listen(create_app(api, settings), settings.host, settings.port, drain_seconds=settings.timeout)
        url = await channels.enter_async_context(public)
        api.assistant = await core.enter_async_context(Assistant.start(sets, project, paths))
        core.callback(asyncio.create_task(_show_generation(api.assistant.library)).cancel)
        await until_stopped(f"Ready at {url}")
        log.info("Stopping.")


async def serve_actions(settings: ServerSettings, project: Path) -> None:
    owner_actions = load_owner_actions(project)
    library = await asyncio.to_thread(Library.open, {settings.set: settings}, ())
    # On a stock channel the caller writes the metadata, so it may not choose the set.
    answer = ActionAnswer(lambda question, history, _: library.ask(question, history))
    token = settings.actions_token.get_secret_value() if settings.actions_token else None
    app = Webhook([answer, *owner_actions], library, token).app()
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
