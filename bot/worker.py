"""Runs the stored jobs of one kind, and retries those that fail."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress

from bot.desk.desk import Desk
from bot.desk.jobs import Job
from gate.errors import AskgateError

_AT_ONCE = 8
_POLL_SECONDS = 0.5
_LONGEST_PAUSE_SECONDS = 900

log = logging.getLogger(__name__)


class SendError(Exception):
    """Its message is logged and shown in the console, so it holds no address or token."""

    def __init__(self, cause: str, *, retry_after: float | None = None, is_final: bool = False) -> None:
        super().__init__(cause)
        self.retry_after, self.is_final = retry_after, is_final


class Worker:
    def __init__(self, desk: Desk, kind: str, perform: Callable[[Job], Awaitable[None]], patience: float) -> None:
        """A job that still fails `patience` seconds after it was added is given up."""
        self._desk, self._kind, self._perform, self._patience = desk, kind, perform, patience
        self._running: dict[int, asyncio.Task[None]] = {}
        self._has_news = asyncio.Event()

    def wake(self) -> None:
        self._has_news.set()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Work for the length of the block, then finish the jobs under way. The rest wait for the next start."""
        async with in_background(self._dispatch()):
            yield
        if self._running:
            await asyncio.wait(self._running.values(), timeout=self._desk.settings.timeout)

    async def _dispatch(self) -> None:
        while True:
            self._has_news.clear()
            try:
                busy = list(self._running)
                for job in await asyncio.to_thread(self._desk.jobs.due, self._kind, busy, _AT_ONCE - len(busy)):
                    self._running[job.id] = asyncio.create_task(self._attempt(job))
            except AskgateError as error:
                log.warning("%s", error)
                await asyncio.sleep(5)
            with suppress(TimeoutError):
                async with asyncio.timeout(_POLL_SECONDS):
                    await self._has_news.wait()

    async def _attempt(self, job: Job) -> None:
        try:
            await self._settle(job, await self._failure_of(job))
        except AskgateError as error:
            log.warning("%s", error)
            await asyncio.sleep(_LONGEST_PAUSE_SECONDS / 15)  # the job is still due, and would be repeated at once
        finally:
            del self._running[job.id]
            self.wake()

    async def _failure_of(self, job: Job) -> SendError | None:
        try:
            await self._perform(job)
        except SendError as error:
            return error
        except Exception as error:
            log.error("%s: %s", self._kind, error, exc_info=not isinstance(error, AskgateError))
            return SendError(type(error).__name__)
        return None

    async def _settle(self, job: Job, failure: SendError | None) -> None:
        if failure is None:
            await asyncio.to_thread(self._desk.jobs.finish, job)
            return
        self._desk.metrics.failures.labels(self._kind).inc()
        if failure.is_final or time.time() - job.at > self._patience:
            log.error("%s: %s. Giving up.", self._kind, failure)
            await asyncio.to_thread(self._desk.jobs.finish, job, str(failure))
        else:
            pause = failure.retry_after or min(2**job.attempts, _LONGEST_PAUSE_SECONDS)
            log.warning("%s: %s. Trying again in %g s.", self._kind, failure, pause)
            await asyncio.to_thread(self._desk.jobs.postpone, job, pause, str(failure))


@asynccontextmanager
async def in_background(work: Awaitable[None]) -> AsyncIterator[None]:
    """Run endless work for the length of the block."""
    task = asyncio.ensure_future(work)
    try:
        yield
    finally:
        task.cancel()
        await asyncio.wait([task])
