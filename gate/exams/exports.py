"""A bank as a file."""

import csv
import io
import json
import re
from collections.abc import Sequence
from enum import StrEnum
from typing import Any

from gate.exams.items import Item, Kind
from gate.exams.settings import ExamSettings
from gate.exams.typesetting import bank_pdf
from gate.spreadsheets import inert

_LONGEST_TYPED_ANSWER = 4  # words; Moodle marks a short answer letter by letter


class Format(StrEnum):
    PDF = "pdf"
    CSV = "csv"
    JSON = "json"
    GIFT = "gift"


def export(items: Sequence[Item], format: Format, settings: ExamSettings) -> bytes:
    match format:
        case Format.PDF:
            return bank_pdf(items, settings)
        case Format.CSV:
            return _csv(items).encode("utf-8-sig")  # without the mark, Excel takes it for a legacy code page
        case Format.JSON:
            return f"{json.dumps(list(map(record, items)), ensure_ascii=False, indent=2)}\n".encode()
        case Format.GIFT:
            return "".join(f"{_gift(item)}\n\n" for item in items).encode()


def record(item: Item) -> dict[str, Any]:
    return {
        "id": item.id,
        "kind": item.kind,
        "difficulty": item.difficulty,
        "question": item.question,
        "answer": item.answer,
        "distractors": item.distractors,
        "source": {"document": item.source.document, "heading": item.source.heading, "page": item.source.page},
        "quote": item.quote,
        "signals": item.signals,
        "edited": item.edited,
    }


def _csv(items: Sequence[Item]) -> str:
    width = max((len(item.distractors) for item in items), default=0)
    text = io.StringIO()
    writer = csv.writer(text)
    wrong = [f"distractor_{number + 1}" for number in range(width)]
    writer.writerow(
        ["id", "kind", "difficulty", "question", "answer", *wrong, "document", "heading", "page", "quote", "signals"]
    )
    for item in items:
        distractors = (*item.distractors, *[""] * width)[:width]
        place = item.source.document, item.source.heading, item.source.page
        cells = item.id, item.kind, item.difficulty, item.question, item.answer, *distractors, *place, item.quote
        writer.writerow([inert(str(cell or "")) for cell in (*cells, "; ".join(item.signals))])
    return text.getvalue()


def _gift(item: Item) -> str:
    feedback = f"{item.quote} ({item.citation})".strip()
    if item.kind is Kind.CHOICE:
        answers = " ".join(f"{'=' if choice == item.answer else '~'}{_plain(choice)}" for choice in item.choices)
    elif item.kind is not Kind.ESSAY and _can_be_typed(item.answer):
        spellings = dict.fromkeys([item.answer, re.sub(r"^(?:an?|the) ", "", item.answer, flags=re.IGNORECASE)])
        answers = " ".join(f"={_plain(spelling)}" for spelling in spellings)
    else:
        answers, feedback = "", f"{item.answer} ({item.citation})"  # no answers make it an essay, marked by a person
    return (
        f"// [tag:{item.difficulty}] [tag:{item.kind}]\n"
        f"::Q{item.id} ({item.difficulty})::{_plain(item.question)} {{{answers} ####{_plain(feedback)}}}"
    )


def _can_be_typed(answer: str) -> bool:
    """In a short answer Moodle reads "*" as a wildcard, and "->" as a pair to match."""
    return len(answer.split()) <= _LONGEST_TYPED_ANSWER and "*" not in answer and "->" not in answer


def _plain(text: str) -> str:
    """The format tag also keeps a leading "%50%" or "[html]" from being obeyed."""
    return "[plain]" + "\\n".join(re.sub(r"[\\~=#{}:]", r"\\\g<0>", text).splitlines())
