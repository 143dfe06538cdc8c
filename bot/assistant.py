"""The assistant: the one entry through which every channel talks, by way of Rasa, to the gate."""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Self

from actions.answer import ActionAnswer
from bot.library import Library
from bot.listening import listen
from bot.owner_actions import load_owner_actions
from bot.rasa import RasaError
from bot.rasa.build import build_rasa
from bot.rasa.supervisor import Rasa
from bot.reply import BotReply, Outcome
from bot.settings import ServerSettings
from bot.webhook import Webhook
from gate.answering.understand import check_question
from gate.errors import QuestionError

# Worded here and not in domain.yml, because these are for when Rasa cannot speak.
BUSY = BotReply(Outcome.BUSY, "I'm answering a lot of questions right now. Please try again in a moment.")
UNAVAILABLE = BotReply(Outcome.UNAVAILABLE, "Sorry, I can't answer right now. Please try again in a moment.")

log = logging.getLogger(__name__)


class Assistant:
    def __init__(self, library: Library, rasa: Rasa) -> None:
        self.library = library
        self.settings = library.settings
        self._rasa = rasa
        self._places = asyncio.Semaphore(self.settings.queue)

    @classmethod
    @asynccontextmanager
    async def start(
        cls, sets: Mapping[str, ServerSettings], project: Path, paths: Sequence[str] = ()
    ) -> AsyncIterator[Self]:
        """Run the models, the actions and Rasa for the length of the block. `paths` are synced first, then watched."""
        settings = next(iter(sets.values()))
        owner_actions = load_owner_actions(project)
        library, trained = await asyncio.gather(
            asyncio.to_thread(Library.open, sets, paths), build_rasa(project, settings.cache)
        )
        token = secrets.token_urlsafe()
        webhook = Webhook([ActionAnswer(library.ask), *owner_actions], library, token)
        async with (
            listen(webhook.app(), "127.0.0.1", 0, drain_seconds=1, cancel_abandoned=True) as url,
            Rasa.start(trained, webhook=str(url / "webhook"), token=token, timeout=settings.timeout) as rasa,
            library.watching(paths),
        ):
            yield cls(library, rasa)

    async def reply(self, message: str, *, conversation: str, channel: str, set_name: str | None = None) -> BotReply:
        """Answer one message. A failure is a reply too, so a channel always has something to show.

        The channel vouches for `conversation`: whoever names one continues it. `set_name` is a key of `library.sets`.
        """
        set_name = set_name or self.settings.set
        try:
            message = check_question(message)
        except QuestionError as error:
            return BotReply(Outcome.INVALID, str(error))
        if self._places.locked():
            return BUSY
        # The set is part of the sender, so that no history crosses between sets.
        sender = f"{set_name}:{channel}:{conversation}"
        try:
            async with self._places:
                uttered = await self._rasa.send(message, sender=sender, channel=channel, metadata={"set": set_name})
        except RasaError as error:
            log.warning("%s", error)
            return UNAVAILABLE
        return BotReply.from_rasa(uttered) or UNAVAILABLE

    async def ready(self) -> bool:
        return self._rasa.running and await self.library.ready()
