"""The verbs that run the assistant: serve, chat and actions."""

import asyncio
import logging
from collections.abc import Coroutine
from pathlib import Path
from typing import Any

import click

from bot.cli.options import store_options

_host = click.option("--host", help="The address to listen on.  [default: 127.0.0.1]")


@click.command()
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@_host
@click.option("--port", type=int, help="[default: 8000]")
@store_options
def serve(paths: tuple[str, ...], project: Path | None, **flags: Any) -> None:
    """Serve the chat page, the widget, the API, the console, and Slack and Telegram if their tokens are set.

    Each PATH is indexed first, then watched for changes. With none, the store is served as it is.
    """
    from bot import server
    from bot.rasa.project import find_project
    from bot.settings import ServerSettings

    def settings_of(name: str) -> ServerSettings:
        return ServerSettings.load(project, **flags | {"set": name})

    run(server.serve(ServerSettings.load_served(project, **flags), settings_of, find_project(project), paths))


@click.command()
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@store_options
def chat(paths: tuple[str, ...], project: Path | None, **flags: Any) -> None:
    """Talk to the assistant in the terminal.

    Each PATH is indexed first, then watched for changes.
    """
    from bot.assistant import Assistant
    from bot.desk.desk import Desk
    from bot.rasa.project import find_project
    from bot.settings import ServerSettings
    from bot.terminal import converse

    settings = ServerSettings.load(project, **flags)

    async def talk() -> None:
        desk = Desk.open(settings, create=bool(paths))
        async with Assistant.start({settings.set: settings}, desk, find_project(project), paths) as assistant:
            await converse(assistant)

    run(talk())


@click.command()
@_host
@click.option("--port", "actions_port", type=int, help="[default: 5055]")
@click.option("--forward", "forward_actions", metavar="URL", help="Where to send the actions that are not ours.")
@store_options
def actions(project: Path | None, **flags: Any) -> None:
    """Serve only the action webhook, for a Rasa that you already run.

    Set ASKGATE_ACTIONS_TOKEN to require a token.
    """
    from bot import server
    from bot.rasa.project import DEFAULT_PROJECT
    from bot.settings import ServerSettings

    # Only --project brings in an owner's actions: the working folder's may belong to an action server of their own.
    run(server.serve_actions(ServerSettings.load(project, **flags), project or DEFAULT_PROJECT))


def run(work: Coroutine[Any, Any, None]) -> None:
    """Run long work with askgate's own log on standard error, and no traceback at Ctrl-C."""
    from bot.listening import exit_at_once_on_signal

    logging.basicConfig(format="%(message)s")
    logging.getLogger("bot").setLevel(logging.INFO)
    exit_at_once_on_signal()
    asyncio.run(work)
