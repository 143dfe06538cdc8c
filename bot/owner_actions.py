"""Loads the custom actions of an owner's project, whose package is named `actions` like askgate's."""

import inspect
import runpy
import traceback
from importlib import import_module
from pathlib import Path

from rasa_sdk import Action

import actions
from gate.errors import AskgateError

_OURS = Path(actions.__file__).parent.resolve()


def load_owner_actions(project: Path) -> list[Action]:
    """One instance of each `Action` class under the project's actions/."""
    folder = (project / "actions").resolve()
    if folder == _OURS:
        return []
    # Joining the two packages lets the owner's modules import one another as `actions.NAME`, as they would under Rasa.
    actions.__path__.append(str(folder))
    files = sorted(path.relative_to(folder) for path in folder.rglob("*.py"))
    return [action for file in files if not file.name.startswith(".") for action in _load(folder, file)]


def _load(folder: Path, file: Path) -> list[Action]:
    name = ".".join(["actions", *file.with_suffix("").parts]).removesuffix(".__init__")
    if name != "actions" and (_OURS / file).exists():
        raise AskgateError(f"{folder / file} has the name of one of askgate's own modules. Rename it.")
    try:
        names = vars(import_module(name)) if name != "actions" else runpy.run_path(str(folder / file), run_name=name)
        classes = [value for value in names.values() if inspect.isclass(value) and value.__module__ == name]
        return [each() for each in classes if issubclass(each, Action) and _is_complete(each)]
    except Exception as error:  # an owner's code can raise anything
        frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(folder / file)]
        place = f"{folder / file}, line {frames[-1].lineno}" if frames else folder / file
        raise AskgateError(f"Cannot load {place}: {type(error).__name__}: {error}") from None


def _is_complete(action: type[Action]) -> bool:
    """A base class that an owner's actions share has no name of its own."""
    return not inspect.isabstract(action) and action.name is not Action.name
