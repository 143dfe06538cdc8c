from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from gate import Gate
from gate.indexing.indexer import Indexer
from gate.settings import Settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

EXAMPLE = Path(__file__).parents[1] / "examples" / "help-centre"


def index_fully(store, *paths, **overrides):
    indexer = Indexer.open(Settings(store=str(store), **overrides))
    assert not indexer.sync(paths).failures
    indexer.generate()
    indexer.documents.store.engine.dispose()  # folds the write-ahead log in, so that the one file can be copied
    return store


@pytest.fixture(scope="session")
def example_store(tmp_path_factory):
    """The example help centre, fully indexed. Copy it before changing it."""
    return index_fully(tmp_path_factory.mktemp("example") / "askgate.db", EXAMPLE)


@pytest.fixture(scope="session")
def gate_over(tmp_path_factory):
    """Makes a gate over files given as {name: text}."""

    def make(files):
        folder = tmp_path_factory.mktemp("documents")
        for name, text in files.items():
            (folder / name).write_text(text, "utf-8")
        return Gate.open(index_fully(tmp_path_factory.mktemp("store") / "askgate.db", folder))

    return make
