"""Joins wrapped lines, and tells a word that was broken from one that has a hyphen of its own."""

import itertools
import re
from collections.abc import Iterable

from gate.language.dictionary import english

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_BROKEN = re.compile(r"([^\W\d_]+)-$")
_OPEN_ENDED = re.compile(r"\S[-–—\xad]$|\w/$|(?:://|www\.)\S*[/_=?]$")


class Hyphens:
    """The document's own spelling decides; an English word list settles the rest."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._words: set[str] = set()
        for line in lines:
            for word in _WORD.findall(line.lower()):
                parts = word.split("-")
                self._words.update(parts, map("-".join, itertools.pairwise(parts)))

    def mend(self, line: str, following: str) -> tuple[str, bool]:
        """The line as it reads unwrapped, and whether the following one continues its last word."""
        if not _OPEN_ENDED.search(line[-80:]):
            return line, False
        head, tail = _BROKEN.search(line[-40:]), _WORD.match(following)
        if not head or not tail:
            return line, True
        first, second = head[1].lower(), tail[0].split("-")[0].lower()
        if f"{first}-{second}" in self._words or (tail[0][0].isupper() and not head[1].isupper()):
            return line, True
        if first + second in self._words or first + second in english():
            return line[:-1], True
        if second in ("and", "or"):  # "short- and long-term"
            return line, False
        are_words = first in english() and second in english()
        return (line if are_words or not second.isascii() or head[1].isupper() else line[:-1]), True
