"""The assistant: the one entry through which every channel talks, by way of Rasa, to the gate."""

import asyncio
import logging
import secrets
import time
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from actions.answer import HISTORY_SLOT, ActionAnswer
from bot.desk.desk import Desk
from bot.desk.forgetting import erase
from bot.desk.housekeeping import keep_house
from bot.desk.masking import find_contact
from bot.desk.turns import Conversation, Feedback, Turn, questions_asked
from bot.library import Library
from bot.listening import listen
from bot.owner_actions import load_owner_actions
from bot.rasa import RasaError
from bot.rasa.build import build_rasa
from bot.rasa.supervisor import Rasa
from bot.rate_limit import RateLimit
from bot.reply import TALK_TO_A_PERSON, BotReply, Outcome
from bot.settings import ServerSettings
from bot.webhook import Webhook
from bot.worker import in_background
from gate.answering.understand import check_question
from gate.errors import QuestionError, StoreError

# Worded here and not in domain.yml, because these are for when Rasa cannot speak.
BUSY = BotReply(Outcome.BUSY, "I'm answering a lot of questions right now. Please try again in a moment.")
UNAVAILABLE = BotReply(Outcome.UNAVAILABLE, "Sorry, I can't answer right now. Please try again in a moment.")
LIMITED = BotReply(Outcome.LIMITED, "That's a lot of messages in a short time. Please wait a little, then try again.")
FILED = BotReply(Outcome.HANDOFF, "Thank you. Our support team will get back to you.")

CONTACT_ME_HERE = "Contact me here"  # a button, where the channel knows who is writing
TICKETS_AN_HOUR = 10  # from one client
_AWAITS_CONTACT = "Asked for a person, and was asked for a contact."
_CONTEXT_SECONDS = 3600
_CONTEXT_TURNS = 10

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Sender:
    client: str  # whose allowance of tickets it is: an address or a user id
    handle: str | None = None  # how the help desk can reach them within the channel


class Assistant:
    def __init__(self, library: Library, rasa: Rasa, desk: Desk) -> None:
        self.library, self.desk, self.settings = library, desk, library.settings
        self._rasa = rasa
        self._places = asyncio.Semaphore(self.settings.queue)
        self._ticket_limit = RateLimit(TICKETS_AN_HOUR if self.settings.rate_limit else 0, 3600)

    @classmethod
    @asynccontextmanager
    async def start(
        cls, sets: Mapping[str, ServerSettings], desk: Desk, project: Path, paths: Sequence[str] = ()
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
            library.follower.running(),
            in_background(keep_house(desk, library.gates)),
        ):
            yield cls(library, rasa, desk)

    async def reply(self, message: str, conversation: Conversation, sender: Sender) -> BotReply:
        """Answer one message. A failure is a reply too, so a channel always has something to show.

        The channel vouches for `conversation`: whoever names one continues it.
        """
        started = time.monotonic()
        try:
            message = check_question(message)
        except QuestionError as error:
            return self._counted(conversation, BotReply(Outcome.INVALID, str(error)))
        if self._places.locked():
            return self._counted(conversation, BUSY)
        async with self._places:
            try:
                reply = await self._converse(message, conversation, sender)
            except StoreError as error:
                log.error("%s", error)
                reply = UNAVAILABLE
            return await self._logged(conversation, message, reply, started)

    async def hand_off(self, conversation: Conversation, sender: Sender, contact: str, note: str) -> BotReply:
        """File a ticket from a form."""
        started = time.monotonic()
        reply = await self._file_ticket(conversation, sender, contact, note)
        return await self._logged(conversation, f"{note} [contact]".strip(), reply, started)

    async def rate(self, conversation: Conversation, turn: str, feedback: Feedback | None) -> bool:
        found = await asyncio.to_thread(self.desk.turns.rate, conversation, turn, feedback)
        if found and feedback:
            self.desk.metrics.feedback.labels(conversation.set_name, feedback).inc()
        return found

    async def erase(self, conversation: str) -> bool:
        with suppress(RasaError):  # a Rasa that is down has forgotten already
            await self._rasa.forget(conversation)
        return await asyncio.to_thread(erase, self.desk.store, conversation)

    async def ready(self) -> bool:
        return self._rasa.running and await self.library.ready()

    async def _converse(self, message: str, conversation: Conversation, sender: Sender) -> BotReply:
        earlier = await asyncio.to_thread(self.desk.turns.latest, conversation.key, _CONTEXT_TURNS)
        if message == CONTACT_ME_HERE and sender.handle:
            return await self._file_ticket(conversation, sender, sender.handle, "")
        if earlier and earlier[-1].reason == _AWAITS_CONTACT and (contact := find_contact(message)):
            return await self._file_ticket(conversation, sender, contact, "" if message == contact else message)
        intent = "ask_for_person" if message == TALK_TO_A_PERSON else None
        reply = await self._through_rasa(message, conversation, earlier, intent) or UNAVAILABLE
        if reply.verdict is Outcome.HANDOFF:
            offered = (*reply.suggestions, CONTACT_ME_HERE) if sender.handle else reply.suggestions
            return replace(reply, suggestions=offered, reason=_AWAITS_CONTACT)
        return reply

    async def _file_ticket(self, conversation: Conversation, sender: Sender, contact: str, note: str) -> BotReply:
        """Rasa only words the confirmation, so a person can be reached while it is down."""
        if self._ticket_limit.wait((conversation.channel, sender.client)):
            return LIMITED
        ticket = await asyncio.to_thread(self.desk.tickets.file, conversation, contact, note)
        reply = await self._through_rasa("", conversation, [], "leave_contact") or FILED
        return replace(reply, verdict=Outcome.HANDOFF, ticket=ticket, reason=f"Filed ticket {ticket}.")

    async def _through_rasa(
        self, message: str, conversation: Conversation, earlier: list[Turn], intent: str | None
    ) -> BotReply | None:
        recent = questions_asked([turn for turn in earlier if turn.at > time.time() - _CONTEXT_SECONDS])
        metadata = {"set": conversation.set_name, HISTORY_SLOT: recent}
        try:
            uttered = await self._rasa.send(
                message, sender=conversation.key, channel=conversation.channel, metadata=metadata, intent=intent
            )
        except RasaError as error:
            log.warning("%s", error)
            return None
        return BotReply.from_rasa(uttered)

    async def _logged(self, conversation: Conversation, message: str, reply: BotReply, started: float) -> BotReply:
        seconds = time.monotonic() - started
        self.desk.metrics.seconds.labels(conversation.channel).observe(seconds)
        if reply.verdict is not Outcome.LIMITED:
            try:
                reply = await asyncio.to_thread(self.desk.turns.record, conversation, message, reply, seconds)
            except StoreError as error:  # a full disk need not cost the user their answer
                log.error("%s", error)
        return self._counted(conversation, reply)

    def _counted(self, conversation: Conversation, reply: BotReply) -> BotReply:
        for part in reply.parts:
            self.desk.metrics.replies.labels(conversation.set_name, conversation.channel, part.verdict).inc()
        return reply
