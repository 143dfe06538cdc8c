"""A reply as chat messages: plain text with styled ranges, so that no text is ever read as markup."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import accumulate, takewhile
from typing import Literal

from pydantic import BaseModel

from bot.reply import REFUSALS, BotReply, Outcome

Style = Literal["bold", "quote", "link"]
_BREAKS = ("\n\n", "\n", ". ", " ")  # where to cut a long text, best first
_LONGEST_URL = 2000


@dataclass(frozen=True)
class Range:
    style: Style
    start: int
    end: int


class Message(BaseModel, frozen=True):
    text: str
    ranges: tuple[Range, ...] = ()
    url: str | None = None  # of the link range
    buttons: tuple[str, ...] = ()  # a press sends the same text
    turn: str | None = None  # what its thumbs rate; None for no thumbs


def message_of(part: BotReply, heading: str = "") -> Message:
    """`heading` repeats a pressed button, which the chat does not show as a message of the user's."""
    lead = f"{heading}\n" if heading else ""
    ranges = [Range("bold", 0, len(heading))] if heading else []
    if part.quote and (at := part.text.find(part.quote)) >= 0:
        at += len(lead)
        ranges.append(Range("quote", at, at + len(part.quote)))
        # Marking a whole list, or nearly all of a quote, would point at nothing.
        is_short = part.answer and len(part.answer) < 0.8 * len(part.quote) and "\n" not in part.answer
        if part.answer and is_short and (within := part.quote.find(part.answer)) >= 0:
            ranges.append(Range("bold", at + within, at + within + len(part.answer)))
    url = (part.source and part.source.url) or ""
    if re.match("https?://", url) and len(url) <= _LONGEST_URL and (at := part.text.rfind(part.citation)) >= 0:
        ranges.append(Range("link", len(lead) + at, len(lead) + at + len(part.citation)))
    turn = part.turn if part.verdict in (Outcome.ANSWER, *REFUSALS) else None
    return Message(text=lead + part.text, ranges=tuple(ranges), url=url or None, buttons=part.buttons, turn=turn)


def split(message: Message, limit: int, size: Callable[[str], int]) -> list[Message]:
    """Messages of at most `limit`, as the channel counts each character. The buttons go with the last."""
    pieces = [
        Message(text=message.text[start:end], ranges=_clipped(message.ranges, start, end), url=message.url)
        for start, end in _spans(message.text, limit, size)
        if message.text[start:end].strip()
    ]
    buttons = {"buttons": message.buttons, "turn": message.turn}
    return [*pieces[:-1], *(last.model_copy(update=buttons) for last in pieces[-1:])]


def shortened(label: str, limit: int) -> str:
    label = " ".join(label.split())
    return label if len(label) <= limit else f"{label[: limit - 1]}…"


def _spans(text: str, limit: int, size: Callable[[str], int]) -> Iterator[tuple[int, int]]:
    start = 0
    while start < len(text):
        sizes = accumulate(map(size, text[start : start + limit]))
        end = start + sum(1 for _ in takewhile(lambda total: total <= limit, sizes))
        if end < len(text):
            cuts = ((text.rfind(mark, (start + end) // 2, end), mark) for mark in _BREAKS)
            end = next((at + len(mark) for at, mark in cuts if at >= 0), end)
        piece = text[start:end]
        yield end - len(piece.lstrip()), start + len(piece.rstrip())
        start = end


def _clipped(ranges: tuple[Range, ...], start: int, end: int) -> tuple[Range, ...]:
    moved = (replace(each, start=max(each.start, start) - start, end=min(each.end, end) - start) for each in ranges)
    return tuple(each for each in moved if each.start < each.end)
