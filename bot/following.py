"""Keeps one served set in step with its paths, and has its missing questions generated."""

import asyncio
import logging
import threading
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import Self

from gate.indexing.indexer import Indexer
from gate.indexing.report import SyncReport
from gate.settings import Settings

log = logging.getLogger(__name__)


class Follower:
    def __init__(self, indexer: Indexer, paths: Sequence[str]) -> None:
        self.indexer, self.paths = indexer, paths
        self.last_report = SyncReport()

    @classmethod
    def open(cls, settings: Settings, paths: Sequence[str] = ()) -> Self:
        """Sync `paths` once. This blocks."""
        follower = cls(Indexer.open(settings), paths)
        if paths:
            follower._report(follower.indexer.sync(paths))
        return follower

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        stop = threading.Event()
        watcher = threading.Thread(target=self.indexer.watch, args=(self.paths, stop, self._report), name="indexer")
        watcher.start()
        try:
            yield
        finally:
            stop.set()
            await asyncio.to_thread(watcher.join)

    def _report(self, report: SyncReport) -> None:
        self.last_report = report
        for problem in (*report.failures, *report.warnings):
            log.warning("%s", problem)
        log.info("%s", report.summary())
