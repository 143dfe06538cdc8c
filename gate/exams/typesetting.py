"""Papers, answer keys and banks as PDFs. Text reaches Typst as data, so none of it is ever read as markup."""

import json
import string
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from itertools import groupby
from pathlib import Path
from typing import Any

import typst

from gate.exams.assembly import Entry, Version
from gate.exams.items import BLANK, ExamError, Item, Kind
from gate.exams.settings import ExamSettings

_TEMPLATES = Path(__file__).with_name("typeset")
_LONGEST_FIELD = 200  # characters


@dataclass(frozen=True)
class Header:
    institution: str = ""
    course: str = ""
    instructor: str = ""
    date: str = ""
    exam_type: str = ""
    duration: str = ""

    def __post_init__(self) -> None:
        if max(map(len, asdict(self).values())) > _LONGEST_FIELD:
            raise ExamError(f"A field of the header may have at most {_LONGEST_FIELD} characters.")


def exam_files(versions: Sequence[Version], header: Header, seed: int, settings: ExamSettings) -> dict[str, bytes]:
    """A paper and an answer key for each version, by file name."""
    # A byte of the command line that is not UTF-8 would stop Typst's JSON reader.
    fields = {name: " ".join(text.encode(errors="replace").decode().split()) for name, text in asdict(header).items()}
    fields["duration"] += " minutes" * fields["duration"].isdecimal()
    files = {}
    for version in versions:
        marks = sum(entry.item.kind.marks for entry in version.entries)
        data = {"header": fields, "version": version.name, "marks": marks, "seed": str(seed)}
        data["parts"] = _parts(version.entries)
        files[f"exam-{version.name}.pdf"] = _typeset("paper.typ", data, settings)
        files[f"exam-{version.name}-key.pdf"] = _typeset("key.typ", data, settings)
    return files


def bank_pdf(items: Sequence[Item], settings: ExamSettings) -> bytes:
    entries = [Entry(item, item.choices) for kind in Kind for item in items if item.kind is kind]
    return _typeset("bank.typ", {"count": len(items), "parts": _parts(entries)}, settings)


def _parts(entries: Sequence[Entry]) -> list[dict[str, Any]]:
    return [
        {"kind": kind, "title": kind.label, "marks": kind.marks, "questions": [_question(*each) for each in numbered]}
        for kind, numbered in groupby(enumerate(entries, 1), key=lambda each: each[1].item.kind)
    ]


def _question(number: int, entry: Entry) -> dict[str, Any]:
    item = entry.item
    return {
        "number": number,
        "pieces": item.question.split(BLANK),
        "choices": entry.choices,
        "letter": string.ascii_lowercase[entry.choices.index(item.answer)] if entry.choices else None,
        "answer": item.answer,
        "difficulty": item.difficulty,
        "citation": item.citation,
    }


def _typeset(template: str, data: dict[str, Any], settings: ExamSettings) -> bytes:
    """Without the machine's fonts or the time of day, so that the same exam is the same bytes anywhere."""
    return typst.compile(
        _TEMPLATES / template,
        font_paths=[_TEMPLATES / "fonts", *filter(None, [settings.fonts])],
        ignore_system_fonts=True,
        sys_inputs={"data": json.dumps(data | {"paper": settings.paper})},
    )
