"""Reads JSON: FAQ entries as written questions, other records as tables, and nested keys as headings."""

import json
from collections.abc import Iterator

from gate.documents import cues
from gate.documents.characters import decode
from gate.documents.drafts import Draft, Piece, Prose
from gate.documents.limits import check_cells, check_nesting, too_deep
from gate.documents.markers import BULLET
from gate.documents.sheets import read_cell
from gate.documents.structure import Heading, Row
from gate.documents.tables import is_bookkeeping, names_question_and_answer, read_rows
from gate.errors import DocumentError

Json = dict[str, "Json"] | list["Json"] | str | bool | None

_NAME_KEYS = ("title", "name", "category", "topic", "section")
_TEXT_KEYS = ("body", "content", "text")
_WRAPPER_KEYS = (
    "faq",
    "faqs",
    "items",
    "data",
    "questions",
    "entries",
    "mainentity",
    "@graph",
    "categories",
    "results",
)


def read_json(data: bytes) -> Draft:
    return Draft(list(_read(_parse(decode(data)), level=1)))


def read_json_lines(data: bytes) -> Draft:
    lines = enumerate(decode(data).split("\n"))
    return Draft(list(_read([_parse(line, before) for before, line in lines if line.strip()], level=1)))


def _parse(text: str, lines_before: int = 0) -> Json:
    try:
        # Numbers stay as they were written: 9.90 is a price.
        return _simplified(json.loads(text, parse_float=str, parse_int=str, parse_constant=str, strict=False), 0)
    except json.JSONDecodeError as error:
        raise DocumentError(f"it is not valid JSON: line {lines_before + error.lineno}: {error.msg}") from error
    except RecursionError as error:
        raise too_deep() from error


def _simplified(value: Json, depth: int) -> Json:
    """Checks the nesting, and makes plain entries of schema.org's questions."""
    check_nesting(depth)
    if isinstance(value, list):
        return [_simplified(item, depth + 1) for item in value]
    if not isinstance(value, dict):
        return value
    if isinstance(answer := value.get("acceptedAnswer"), dict):
        value = {"question": value.get("name"), "answer": answer.get("text")}
    return {key: _simplified(item, depth + 1) for key, item in value.items()}


def _read(value: Json, level: int) -> Iterator[Piece]:
    if isinstance(value, dict):
        yield from _records([value], level) if names_question_and_answer(list(value)) else _members(value, level)
    elif not isinstance(value, list):
        yield from read_cell(_text(value))
    elif all(isinstance(item, dict) and _is_record(item) for item in value):
        yield from _records([item for item in value if isinstance(item, dict)], level)
    elif all(isinstance(item, list) and _is_flat(item) for item in value):
        yield from read_rows([Row(tuple(map(_text, row))) for row in value if isinstance(row, list)], None, level)
    elif _is_flat(value):
        yield from (Prose(_text(item), marker=BULLET) for item in value)
    else:
        for item in value:
            yield from _read(item, level)


def _members(members: dict[str, Json], level: int) -> Iterator[Piece]:
    name = next((key for key in members if key.lower() in _NAME_KEYS and isinstance(members[key], str)), None)
    if name is not None and len(members) > 1:
        yield Heading(_text(members[name]), level)
        members, level = {key: item for key, item in members.items() if key != name}, level + 1
    # Plain values go first: after a nested member they would stand under its heading.
    for key, item in sorted(members.items(), key=lambda member: _is_section(*member)):
        if key.lower() in _TEXT_KEYS or (key.lower() in _WRAPPER_KEYS and isinstance(item, dict | list)):
            yield from _read(item, level)
        elif _is_section(key, item):
            yield Heading(key.replace("_", " "), level)
            yield from _read(item, level + 1)
        elif _text(item) and not is_bookkeeping(key) and key not in ("@context", "version"):
            yield from read_cell(f"{key.replace('_', ' ')}: {_text(item)}")


def _is_section(key: str, item: Json) -> bool:
    return isinstance(item, dict | list) or cues.is_question_heading(key)


def _is_flat(value: Json) -> bool:
    items = value if isinstance(value, list) else [value]
    return not any(isinstance(item, dict | list) for item in items)


def _is_record(members: dict[str, Json]) -> bool:
    is_prose = any(key.lower() in _TEXT_KEYS or cues.is_question_heading(key) for key in members)
    return names_question_and_answer(list(members)) or (not is_prose and all(map(_is_flat, members.values())))


def _records(records: list[dict[str, Json]], level: int) -> list[Piece]:
    names = {key.strip().casefold(): key for record in reversed(records) for key in record}
    check_cells(len(names) * len(records))
    order = list(dict.fromkeys(key.strip().casefold() for record in records for key in record))
    rows = [Row(tuple(names[key] for key in order))]
    for record in records:
        cells = {key.strip().casefold(): _text(item) for key, item in record.items()}
        rows.append(Row(tuple(cells.get(key, "") for key in order)))
    return read_rows(rows, 1, level, read_cell)


def _text(value: Json) -> str:
    if isinstance(value, dict | list):
        return "\n\n".join(map(_text, value.values() if isinstance(value, dict) else value))
    return ("Yes" if value else "No") if isinstance(value, bool) else value or ""
