"""Drops contents lists, which name every topic and answer none."""

import re
from itertools import groupby

from gate.documents.drafts import Piece, Prose
from gate.documents.markers import split_marker
from gate.documents.structure import Heading

_TITLE = re.compile(r"(?:table of )?contents?|on this page|in this article|विषय[- ]?सूची", re.IGNORECASE)
_LEADER = re.compile(r"(?:\. ?){4}\s*(?:\d{1,4}|[ivx]{1,5})$")
_PAGE_NUMBER = re.compile(r"\s\d{1,4}$")
_SHORTEST_LIST = 3


def drop_contents(pieces: list[Piece]) -> list[Piece]:
    last_heading = {_key(piece.text): index for index, piece in enumerate(pieces) if isinstance(piece, Heading)}

    def is_entry(index: int) -> bool:
        piece = pieces[index]
        if not isinstance(piece, Prose | Heading):
            return False
        keys = (_key(piece.text), _key(_PAGE_NUMBER.sub("", piece.text)))
        names_heading = isinstance(piece, Prose) and any(last_heading.get(key, -1) > index for key in keys)
        return names_heading or _LEADER.search(piece.text[-20:]) is not None

    kept: list[Piece] = []
    for are_entries, indexes in groupby(range(len(pieces)), is_entry):
        run = [pieces[index] for index in indexes]
        announced = bool(kept) and is_contents_title(kept[-1])
        if are_entries and announced:
            kept.pop()
        elif not are_entries or len(run) < _SHORTEST_LIST or _is_introduced_list(kept, run):
            kept += run
    return kept


def is_contents_title(piece: Piece) -> bool:
    return isinstance(piece, Prose | Heading) and _TITLE.fullmatch(piece.text.strip(": \n")) is not None


def _is_introduced_list(before: list[Piece], run: list[Piece]) -> bool:
    """ "We have three plans:" needs its list even though each plan has a section."""
    introduced = bool(before) and isinstance(before[-1], Prose) and before[-1].text.endswith(":")
    return introduced and all(isinstance(piece, Prose) and piece.marker for piece in run)


def _key(text: str) -> str:
    return split_marker(text)[1].casefold().strip(" .:")
