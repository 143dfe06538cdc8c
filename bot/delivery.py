"""Sends tickets on: to the owner's webhook, signed, and to a Slack channel."""

import asyncio
import hmac
import json
import time
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime
from functools import partial

from aiohttp import ClientError, ClientSession, ClientTimeout

from bot.desk.desk import Desk
from bot.desk.forgetting import DAY
from bot.desk.jobs import Job
from bot.desk.tickets import Destination, Ticket
from bot.settings import ServerSettings, reveal
from bot.worker import SendError, Worker

_PATIENCE = 3 * DAY
_TIMEOUT = ClientTimeout(15)

Deliver = Callable[[Ticket], Awaitable[None]]


def ticket_worker(desk: Desk, destination: Destination, deliver: Deliver) -> Worker:
    async def perform(job: Job) -> None:
        if ticket := await asyncio.to_thread(desk.tickets.get, job.payload["ticket"]):
            await deliver(ticket)

    return Worker(desk, destination, perform, _PATIENCE)


def webhook_worker(desk: Desk) -> Worker:
    return ticket_worker(desk, Destination.WEBHOOK, partial(_post, desk.settings))


def as_text(ticket: Ticket) -> str:
    lines = [f"Ticket {ticket.id} from {ticket.channel}", f"Contact: {ticket.contact}"]
    lines += [f"Note: {ticket.note}"] if ticket.note else []
    lines += [f"\nUser: {turn['message']}\nAssistant: {turn['reply']}" for turn in ticket.transcript]
    return "\n".join(lines)


async def _post(settings: ServerSettings, ticket: Ticket) -> None:
    content = {
        "id": ticket.id,
        "created": _iso(ticket.at),
        "set": ticket.set_name,
        "channel": ticket.channel,
        "conversation": ticket.conversation,
        "contact": ticket.contact,
        "note": ticket.note,
        "transcript": [turn | {"at": _iso(turn["at"])} for turn in ticket.transcript],
    }
    body, timestamp = json.dumps(content).encode(), str(int(time.time()))
    signature = hmac.digest(reveal(settings.handoff_secret).encode(), f"{timestamp}.".encode() + body, "sha256")
    headers = {
        "Content-Type": "application/json",
        "X-Askgate-Timestamp": timestamp,
        "X-Askgate-Signature": f"sha256={signature.hex()}",
    }
    url = reveal(settings.handoff_webhook)
    try:
        async with (
            ClientSession(timeout=_TIMEOUT) as session,
            session.post(url, data=body, headers=headers, allow_redirects=False) as response,
        ):
            if not 200 <= response.status < 300:
                pause = response.headers.get("Retry-After", "")
                retry_after = min(float(pause), DAY) if pause.isdecimal() else None
                raise SendError(f"The webhook answered {response.status}", retry_after=retry_after)
    except (ClientError, TimeoutError) as error:
        raise SendError(f"The webhook did not answer ({type(error).__name__})") from None


def _iso(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="seconds")
