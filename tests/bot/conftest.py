"""Runs the real `askgate` command, as a user would."""

import shutil
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import psutil
import pytest
import requests

ASKGATE = str(Path(sys.executable).with_name("askgate"))
SETTINGS = """
title = "Larkspur help"
allowed_origins = ["https://shop.example"]

[sets.partners]
title = "Partner help"
greeting = "Welcome, partner."
starters = ["What commission do partners earn?"]
published = true

[sets.staff]
title = "Staff only"
"""
PARTNER_TERMS = """# Partner terms

## Commission

Partners earn a commission of 12% on each sale.

## Embedding our badge

Put <img src=x onerror=alert(1)> and <script>alert(2)</script> with {name} and row0[1] in your page to embed the badge.
"""


class Running:
    """A started `askgate serve` or `askgate actions`."""

    def __init__(self, process, log):
        self.process, self._log = process, log
        line = process.stdout.readline()
        assert line.startswith("Ready at "), self.log
        self.url = line.split()[-1].removesuffix("/webhook")

    @property
    def log(self):
        return self._log.read_text()

    @property
    def descendants(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    @property
    def rasa(self):
        children = psutil.Process(self.process.pid).children()
        return next(child for child in children if not _has_ended(child) and "adapted.py" in str(child.cmdline()))

    def get(self, path, **options):
        return requests.get(self.url + path, timeout=60, **options)

    def post(self, path, **options):
        return requests.post(self.url + path, timeout=60, **options)

    def ask(self, question, **fields):
        return self.post("/api/ask", json={"question": question, **fields}).json()

    def conversation(self, **fields):
        """A function that sends each message it is given within one conversation."""

        def say(message):
            reply = self.ask(message, **fields)
            fields["conversation"] = reply["conversation"]
            return reply

        return say


@contextmanager
def _running(folder, *arguments):
    log = folder / f"{arguments[0]}.log"
    command = [ASKGATE, *map(str, arguments), "--port", "0"]
    with (
        log.open("w") as errors,
        subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, stderr=errors, text=True) as process,
    ):
        try:
            yield Running(process, log)
        finally:
            process.kill()


@pytest.fixture(scope="session")
def running():
    """`with running(folder, "serve", ...) as server:`"""
    return _running


@pytest.fixture
def start(tmp_path):
    """`start("serve", ...)` in the test's folder, until the test ends."""
    with ExitStack() as stack:
        yield lambda *arguments: stack.enter_context(_running(tmp_path, *arguments))


@pytest.fixture
def askgate(tmp_path):
    """Run the command to its end in the test's folder."""

    def run(*arguments, **options):
        command = [ASKGATE, *map(str, arguments)]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=300, **options)

    return run


@pytest.fixture(scope="session")
def eventually():
    """Wait until a condition holds, and return its value."""

    def wait(condition):
        deadline = time.monotonic() + 120
        while not (value := condition()):
            assert time.monotonic() < deadline, "The condition never held."
            time.sleep(0.05)
        return value

    return wait


@pytest.fixture(scope="session")
def have_ended():
    def check(processes):
        return all(_has_ended(process) for process in processes)

    return check


def _has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.fixture(scope="session")
def server(tmp_path_factory, example_store):
    """One server for the tests that leave it as they found it: the example, a published set and an unpublished one."""
    from gate.indexing.indexer import Indexer
    from gate.settings import Settings

    folder = tmp_path_factory.mktemp("server")
    store = str(shutil.copy(example_store, folder / "askgate.db"))
    (folder / "askgate.toml").write_text(SETTINGS)
    (folder / "terms.md").write_text(PARTNER_TERMS)
    for name in ("partners", "staff"):
        Indexer.open(Settings(store=store, set=name)).sync([str(folder / "terms.md")])
    with _running(folder, "serve") as started:
        yield started
