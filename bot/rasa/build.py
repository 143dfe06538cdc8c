"""Builds Rasa's environment and trains a project, each once: both are cached under a hash of what went in."""

import hashlib
import logging
import shutil
import sys
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from pathlib import Path

from filelock import AsyncFileLock
from uv import find_uv_bin

from bot.rasa import RasaError
from bot.rasa.project import read_project, write_files
from bot.rasa.tether import run

LOCK_FILE = Path(__file__).with_name("requirements.lock")
ADAPTED_RASA = Path(__file__).with_name("adapted.py")

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class TrainedRasa:
    command: tuple[str | Path, ...]  # runs adapted.py in Rasa's environment
    folder: Path  # a copy of the project, with its model


async def build_rasa(project: Path, cache: Path) -> TrainedRasa:
    files = read_project(project)
    lock = LOCK_FILE.read_bytes()
    home = cache.absolute() / "rasa"
    python = await _build_once(home / f"environment-{_digest(lock)}", "bin/python", _install)
    command = (python, "-I", ADAPTED_RASA)

    async def train(folder: Path) -> None:
        log.info("Training Rasa.")
        write_files(files, folder)  # Rasa may rewrite config.yml, so it gets a copy
        await run(*command, "train", folder=folder, failure=f"Rasa cannot train on {project}")

    digest = _digest(lock, ADAPTED_RASA.read_bytes(), *(f"{name}\0".encode() + data for name, data in files.items()))
    model = await _build_once(home / f"model-{digest}", "model.tar.gz", train)
    return TrainedRasa(command, model.parent)


async def _install(folder: Path) -> None:
    log.info("Installing Rasa into an environment of its own. This happens once.")
    # The locked numpy and scikit-learn have no wheels beyond 3.11. uv finds or fetches that version if need be.
    interpreter = sys.executable if sys.version_info[:2] == (3, 11) else "3.11"
    uv, failure = find_uv_bin(), "Cannot install Rasa"
    await run(uv, "venv", "--no-project", "--python", interpreter, folder, folder=folder, failure=failure)
    install = ("pip", "install", "--no-deps", "--require-hashes", "--requirement", LOCK_FILE)
    await run(uv, *install, "--python", folder / "bin/python", folder=folder, failure=failure)


async def _build_once(target: Path, product: str, build: Callable[[Path], Awaitable[None]]) -> Path:
    """Return `target / product`. The folder appears whole or not at all, and a second start waits for the first."""
    if (target / product).exists():
        return target / product
    draft = target.with_suffix(".draft")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        async with AsyncFileLock(target.with_suffix(".lock")):
            if not (target / product).exists():
                for leftover in (draft, target):
                    shutil.rmtree(leftover, ignore_errors=True)
                draft.mkdir()
                try:
                    await build(draft)
                    draft.rename(target)
                finally:
                    shutil.rmtree(draft, ignore_errors=True)
    except OSError as error:
        raise RasaError(f"Cannot write to the cache: {error}. Set ASKGATE_CACHE to a writable folder.") from None
    return target / product


def _digest(*parts: bytes) -> str:
    return hashlib.sha256(b"\0".join(parts)).hexdigest()[:16]
