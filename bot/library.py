"""The document sets being served. Whatever touches a model or the store runs off the event loop."""

import asyncio
import logging
import threading
from collections.abc import AsyncIterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from typing import Self

from bot.settings import ServerSettings
from gate.answering.gate import Gate
from gate.errors import AskgateError
from gate.indexing.indexer import Indexer
from gate.indexing.report import SyncReport
from gate.reply import Reply
from gate.store.records import Progress

log = logging.getLogger(__name__)


class Library:
    def __init__(self, sets: Mapping[str, ServerSettings], gates: Mapping[str, Gate], indexer: Indexer | None) -> None:
        self.sets = sets
        self.settings = next(iter(sets.values()))  # the default set's, which are also the server's
        self.gates = gates
        self._indexer = indexer
        self._workers = ThreadPoolExecutor(self.settings.workers, "gate")
        self._places = asyncio.Semaphore(self.settings.queue)

    @classmethod
    def open(cls, sets: Mapping[str, ServerSettings], paths: Sequence[str]) -> Self:
        """Bring the default set, the first of `sets`, in step with `paths`, and load the models. This blocks."""
        default = next(iter(sets.values()))
        indexer = Indexer.open(default) if paths else None
        if indexer:
            _report(indexer.sync(paths))
        # A further set may be filled while the server runs, but an empty default set is a mistake.
        gates = {name: Gate.open(settings=each, allow_empty=name != default.set) for name, each in sets.items()}
        return cls(sets, gates, indexer)

    @asynccontextmanager
    async def watching(self, paths: Sequence[str]) -> AsyncIterator[None]:
        """For the length of the block, generate the pending questions and follow changes to `paths`."""
        if self._indexer is None:
            yield
            return
        stop = threading.Event()
        watcher = threading.Thread(target=self._indexer.watch, args=(paths, stop, _report), name="indexer")
        watcher.start()
        try:
            yield
        finally:
            stop.set()
            await asyncio.to_thread(watcher.join)

    async def ask(self, question: str, history: Sequence[str], set_name: str | None = None) -> Reply:
        if self._places.locked():
            raise AskgateError("Too many questions are waiting.")
        gate = self.gates[set_name or self.settings.set]
        async with self._places:
            return await asyncio.get_running_loop().run_in_executor(self._workers, gate.ask, question, history)

    async def ready(self) -> bool:
        try:
            return await asyncio.to_thread(lambda: self.gates[self.settings.set].ready)
        except AskgateError as error:
            log.warning("%s", error)
            return False

    async def progress(self) -> Progress | None:
        """How far question generation has come, or None when this process has none left to do."""
        progress = await asyncio.to_thread(self._indexer.progress) if self._indexer else None
        return progress if progress and progress.done < progress.total else None


def _report(report: SyncReport) -> None:
    for problem in (*report.failures, *report.warnings):
        log.warning("%s", problem)
    log.info("%s", report.summary())
