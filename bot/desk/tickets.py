"""Requests for a person, each with its contact and transcript."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, fields
from enum import StrEnum
from typing import Any

from sqlalchemy import ColumnElement, Connection, delete, func, insert, select, update

from bot.desk.jobs import add_job
from bot.desk.masking import mask
from bot.desk.turns import Conversation, TurnLog
from bot.reply import Outcome
from gate.store.desk_tables import jobs, tickets
from gate.store.store import Store

TRANSCRIPT_TURNS = 50
_TRANSCRIPT_FIELDS = ("at", "message", "verdict", "reply", "citation")


class Destination(StrEnum):
    """Also the kind of the job that delivers there."""

    WEBHOOK = "ticket_to_webhook"
    SLACK = "ticket_to_slack"


@dataclass(frozen=True)
class Ticket:
    id: int
    at: float
    set_name: str
    channel: str
    conversation: str
    contact: str
    note: str
    is_open: bool
    transcript: list[dict[str, Any]]


@dataclass(frozen=True)
class Delivery:
    destination: str
    state: str
    attempts: int
    error: str | None


_TICKETS = select(*(tickets.c[field.name] for field in fields(Ticket)))


class Tickets:
    def __init__(self, store: Store, destinations: Sequence[Destination]) -> None:
        self._store, self.destinations = store, destinations

    def file(self, conversation: Conversation, contact: str, note: str) -> int:
        """Store a ticket and its deliveries in one transaction. Sending the same request twice makes one ticket."""
        earlier = TurnLog(self._store).latest(conversation.key, TRANSCRIPT_TURNS)
        transcript = [{name: getattr(turn, name) for name in _TRANSCRIPT_FIELDS} for turn in earlier]
        request = {"conversation": conversation.key, "contact": contact, "note": mask(note), "is_open": True}
        place = {"set_name": conversation.set_name, "channel": conversation.channel}
        with self._store.writing() as connection:
            same = connection.execute(_TICKETS.filter_by(**request).order_by(tickets.c.id.desc())).first()
            if same and _asked(same.transcript) >= _asked(transcript):
                return int(same.id)
            added = insert(tickets).values(**request, **place, at=time.time(), transcript=transcript)
            number: int = connection.execute(added.returning(tickets.c.id)).scalar_one()
            self._send(connection, number, conversation.key)
            return number

    def get(self, number: int) -> Ticket | None:
        with self._store.reading() as connection:
            row = connection.execute(_TICKETS.where(tickets.c.id == number)).first()
        return Ticket(*row) if row else None

    def page(self, set_name: str, is_open: bool, before: int | None, count: int) -> list[tuple[Ticket, list[Delivery]]]:
        query = _TICKETS.filter_by(set_name=set_name, is_open=is_open).order_by(tickets.c.id.desc()).limit(count)
        deliveries = select(jobs.c.kind, jobs.c.state, jobs.c.attempts, jobs.c.error)
        with self._store.reading() as connection:
            rows = connection.execute(query if before is None else query.where(tickets.c.id < before)).all()
            return [
                (Ticket(*row), [Delivery(*job) for job in connection.execute(deliveries.where(_delivers(row.id)))])
                for row in rows
            ]

    def count_open(self, set_name: str) -> int:
        query = select(func.count()).where(tickets.c.set_name == set_name, tickets.c.is_open)
        with self._store.reading() as connection:
            return connection.execute(query).scalar_one()

    def set_open(self, ticket: Ticket, is_open: bool) -> None:
        with self._store.writing() as connection:
            connection.execute(update(tickets).where(tickets.c.id == ticket.id).values(is_open=is_open))

    def send_again(self, ticket: Ticket) -> None:
        """To each destination that does not have it yet."""
        with self._store.writing() as connection:
            connection.execute(delete(jobs).where(_delivers(ticket.id), jobs.c.error.is_not(None)))
            self._send(connection, ticket.id, ticket.conversation)

    def _send(self, connection: Connection, number: int, conversation: str) -> None:
        for destination in self.destinations:
            add_job(connection, destination, f"{destination}:{number}", conversation, {"ticket": number})


def _delivers(number: int) -> ColumnElement[bool]:
    return jobs.c.key.in_([f"{destination}:{number}" for destination in Destination])


def _asked(transcript: list[dict[str, Any]]) -> set[str]:
    return {turn["message"] for turn in transcript if turn["verdict"] != Outcome.HANDOFF}
