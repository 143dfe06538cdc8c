"""Keeps Rasa running on loopback, and carries messages to it."""

import asyncio
import logging
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from typing import Any, Self

from aiohttp import ClientError, ClientSession, ClientTimeout, TCPConnector

from bot.rasa import RasaError
from bot.rasa.build import TrainedRasa
from bot.rasa.tether import tethered

START_SECONDS = 180
PING_EVERY_SECONDS = 5
HUNG_AFTER_SECONDS = 20
LONGEST_PAUSE_SECONDS = 30  # between attempts to start a Rasa that keeps failing

log = logging.getLogger(__name__)


class Rasa:
    def __init__(self, session: ClientSession) -> None:
        self._session = session
        self._url: str | None = None

    @classmethod
    @asynccontextmanager
    async def start(cls, trained: TrainedRasa, *, webhook: str, token: str, timeout: float) -> AsyncIterator[Self]:
        """Run Rasa for the length of the block. `token` guards both its port and the action `webhook`."""
        headers = {"Authorization": f"Bearer {token}"}
        # No limit on connections, so that a ping never queues behind slow answers.
        session = ClientSession(headers=headers, timeout=ClientTimeout(timeout), connector=TCPConnector(limit=0))
        async with session:
            rasa = cls(session)
            started = asyncio.get_running_loop().create_future()
            task = asyncio.create_task(rasa._supervise(trained, ("serve", webhook, str(timeout)), token, started))
            try:
                await asyncio.wait([task, started], return_when=asyncio.FIRST_COMPLETED)
                if task.done():
                    task.result()
                yield rasa
            finally:
                task.cancel()
                await asyncio.wait([task])

    @property
    def running(self) -> bool:
        return self._url is not None

    async def send(
        self, text: str, *, sender: str, channel: str, metadata: Mapping[str, Any], intent: str | None = None
    ) -> list[dict[str, Any]]:
        """Run one turn of the dialogue, and return the messages that Rasa uttered. `intent` stands in for the text."""
        body = {"text": text, "sender": sender, "channel": channel, "metadata": metadata, "intent": intent}
        return await self._call("POST", body)

    async def forget(self, sender: str) -> None:
        await self._call("DELETE", {"sender": sender})

    async def _call(self, method: str, body: Mapping[str, Any]) -> list[dict[str, Any]]:
        if self._url is None:
            raise RasaError("Rasa is restarting.")
        try:
            async with self._session.request(method, self._url, json=body, raise_for_status=True) as response:
                return list(await response.json())
        except (ClientError, TimeoutError) as error:
            raise RasaError(f"Rasa did not reply ({type(error).__name__}).") from None

    async def _supervise(
        self, trained: TrainedRasa, arguments: tuple[str, ...], token: str, started: asyncio.Future[None]
    ) -> None:
        pause = 0
        while True:
            command = tethered(*trained.command, *arguments, folder=trained.folder, variables={"RASA_TOKEN": token})
            with suppress(ClientError, OSError):  # TimeoutError is an OSError
                async with command as process:
                    assert process.stdout
                    if port := (await asyncio.wait_for(process.stdout.readline(), START_SECONDS)).strip():
                        pause = 0
                        if not started.done():
                            started.set_result(None)
                        await self._attend(process, f"http://127.0.0.1:{int(port)}/")
            if not started.done():
                raise RasaError(f"Rasa did not start. Delete {trained.folder.parent} to have it built again.")
            log.warning("Rasa stopped. Starting it again.")
            await asyncio.sleep(pause)
            pause = min(2 * pause + 1, LONGEST_PAUSE_SECONDS)

    async def _attend(self, process: asyncio.subprocess.Process, url: str) -> None:
        """Offer this process until it exits, or raise when it no longer responds."""
        self._url = url
        try:
            while process.returncode is None:
                async with self._session.get(url, timeout=ClientTimeout(HUNG_AFTER_SECONDS)):
                    pass
                with suppress(TimeoutError):
                    await asyncio.wait_for(process.wait(), PING_EVERY_SECONDS)
        finally:
            self._url = None
