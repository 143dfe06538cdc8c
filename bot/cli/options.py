"""Options that several verbs share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

Command = TypeVar("Command", bound=Callable[..., Any])


def store_options(command: Command) -> Command:
    """Add --store, --set and --project, which are the arguments of `Settings.load`."""
    folder = click.Path(exists=True, file_okay=False, path_type=Path)
    command = click.option("--project", type=folder, help="A folder made by `askgate init`.")(command)
    command = click.option("--set", metavar="NAME", help="The document set.  [default: default]")(command)
    return click.option("--store", help="A file path or an SQLAlchemy URL.  [default: askgate.db]")(command)
