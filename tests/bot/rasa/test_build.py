import asyncio
import logging
import subprocess
import sys

import psutil
import pytest

from bot.rasa import RasaError
from bot.rasa.build import LOCK_FILE, build_rasa
from bot.rasa.project import DEFAULT_PROJECT, create_project
from gate.settings import Settings

BUILD = """
import asyncio, pathlib, sys
from bot.rasa.build import build_rasa
asyncio.run(build_rasa(*map(pathlib.Path, sys.argv[1:])))
"""


@pytest.fixture
async def cache(tmp_path):
    """A cache that has Rasa's environment already, and no model."""
    environment = (await build_rasa(DEFAULT_PROJECT, Settings().cache)).command[0].parents[1]
    (tmp_path / "cache" / "rasa").mkdir(parents=True)
    (tmp_path / "cache" / "rasa" / environment.name).symlink_to(environment)
    return tmp_path / "cache"


async def test_a_killed_build_leaves_no_process_and_two_starts_then_share_one_build(
    cache, caplog, eventually, have_ended
):
    with subprocess.Popen([sys.executable, "-c", BUILD, DEFAULT_PROJECT, cache]) as first:
        eventually(lambda: len(psutil.Process(first.pid).children(recursive=True)) >= 2)
        descendants = psutil.Process(first.pid).children(recursive=True)
        first.kill()
    eventually(lambda: have_ended(descendants))
    assert list(cache.glob("rasa/*.draft"))

    caplog.set_level(logging.INFO, "bot")
    one, other = await asyncio.gather(*(build_rasa(DEFAULT_PROJECT, cache) for _ in range(2)))
    assert one == other == await build_rasa(DEFAULT_PROJECT, cache)
    assert (one.folder / "model.tar.gz").exists()
    assert caplog.messages == ["Training Rasa."]
    assert not list(cache.glob("rasa/*.draft"))


@pytest.mark.parametrize(
    ("name", "old", "new", "named"),
    [
        ("domain.yml", "responses:", "responses: [", "domain.yml"),
        ("data/rules.yml", "action: utter_greet", "action: utter_typo", "utter_typo"),
        ("config.yml", "name: RulePolicy", "name: TEDPolicy", "TEDPolicy"),
    ],
)
async def test_a_mistake_in_the_project_gets_one_line(cache, tmp_path, name, old, new, named):
    project = tmp_path / "project"
    create_project(project)
    (project / name).write_text((project / name).read_text().replace(old, new))
    with pytest.raises(RasaError, match=named) as raised:
        await build_rasa(project, cache)
    assert "\n" not in str(raised.value)


def test_the_lock_gives_each_pin_its_hashes_and_names_no_host():
    lock = LOCK_FILE.read_text()
    pins = [line for line in LOCK_FILE.with_suffix(".in").read_text().splitlines() if "==" in line]
    assert "rasa==3.6.21" in pins
    assert all(f"{pin} \\\n    --hash=sha256:" in lock for pin in pins)
    assert "://" not in lock
