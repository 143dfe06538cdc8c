"""The Rasa project's files: the ones that ship, and an owner's copy of them."""

from collections.abc import Mapping
from pathlib import Path

from bot.rasa import RasaError
from gate.settings import SETTINGS_FILE

_HERE = Path(__file__).parent
# A wheel carries the project beside this file. In a checkout it is the top level, where Rasa's users expect it.
DEFAULT_PROJECT = _HERE / "default_project" if (_HERE / "default_project").is_dir() else _HERE.parents[1]
_TEMPLATES = _HERE.parent / "templates"


def find_project(given: Path | None) -> Path:
    """The given folder, or else the working folder if it holds the settings, provided that it has a domain."""
    folder = given or Path()
    is_project = (given or (folder / SETTINGS_FILE).exists()) and (folder / "domain.yml").exists()
    return folder if is_project else DEFAULT_PROJECT


def read_project(folder: Path) -> dict[str, bytes]:
    """Everything that training reads, by relative path."""
    found = [*folder.glob("data/**/*"), *folder.glob("addons/**/*.py")]
    visible = sorted(path for path in found if path.is_file() and not path.name.startswith("."))
    try:
        paths = [folder / "config.yml", folder / "domain.yml", *visible]
        return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
    except OSError as error:
        raise RasaError(f"Cannot read {error.filename}: {error.strerror}.") from None


def write_files(files: Mapping[str, bytes], folder: Path) -> None:
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def create_project(folder: Path) -> list[str]:
    """Copy the default project and the settings into `folder`, overwriting nothing. Return the files' names."""
    files = read_project(DEFAULT_PROJECT) | {
        SETTINGS_FILE: (_TEMPLATES / SETTINGS_FILE).read_bytes(),
        "actions/actions.py": (_TEMPLATES / "actions.py").read_bytes(),
    }
    if taken := [name for name in files if (folder / name).exists()]:
        raise RasaError(f"{folder / taken[0]} already exists. Choose a new folder.")
    try:
        write_files(files, folder)
    except OSError as error:
        raise RasaError(f"Cannot write {error.filename}: {error.strerror}.") from None
    return list(files)
