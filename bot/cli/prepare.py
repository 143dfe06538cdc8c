"""The verbs that prepare: init and setup."""

from pathlib import Path
from typing import Any

import click

from bot.cli.options import store_options
from bot.cli.serve import run


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
def init(folder: Path) -> None:
    """Copy the Rasa project and the settings into DIR, to edit."""
    from bot.rasa.project import create_project

    for name in create_project(folder):
        click.echo(folder / name)
    click.echo(f"Edit these, then run: askgate serve --project {folder} PATH")


@click.command()
@store_options
def setup(project: Path | None, **flags: Any) -> None:
    """Fetch and build the models and Rasa now, so that later starts need no network."""
    from bot.rasa.build import build_rasa
    from bot.rasa.project import find_project
    from bot.settings import ServerSettings
    from gate.models.loading import prepare

    sets = ServerSettings.load_served(project, **flags)
    cache = next(iter(sets.values())).cache

    async def build() -> None:
        await build_rasa(find_project(project), cache)

    run(build())
    for settings in sets.values():
        prepare(settings)
        if settings.bank_generator:
            prepare(settings.model_copy(update={"generator": settings.bank_generator}))
    click.echo("The models and Rasa are ready.")
