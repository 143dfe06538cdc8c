"""Things with a place on a page. Units are points, and y grows downwards."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from gate.documents.characters import superscript
from gate.documents.markers import split_marker

_WIDEST_SPACE = 0.9  # of the font size; a wider gap may lie between cells or columns
NARROWEST_SEAM = 0.15
_WIDEST_TAB = 5.0  # between a list marker and its text
_MOST_SIGNS = 200  # on a page; more are the points and labels of a chart
_SMALL = 0.92  # a raised mark's size at most, against its line's


class Gap(Enum):
    """What parts a word from the one drawn before it."""

    NONE = auto()
    SPACE = auto()
    SEAM = auto()  # distance but no space, as between the cells of a table


@dataclass(frozen=True, slots=True)
class Text:
    """A word, or several on one baseline."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    order: int  # when it was drawn, which is usually when it is meant to be read
    bold: int = 0  # how many of its first characters are bold
    gap: Gap = Gap.SPACE

    @property
    def top(self) -> float:
        return self.baseline - 0.7 * self.size

    @property
    def bottom(self) -> float:
        return self.baseline + 0.1 * self.size

    @property
    def is_bold(self) -> bool:
        return self.bold >= len(self.text)


@dataclass(frozen=True, slots=True)
class Grid:
    """A table: rows of cells, each cell with its lines."""

    rows: list[list[list[Text]]]
    left: float
    right: float
    top: float
    bottom: float
    order: int


@dataclass(frozen=True, slots=True)
class Form:
    """Ruled fields that make no table. Each is read on its own."""

    fields: list[list[Text]]
    left: float
    right: float
    top: float
    bottom: float
    order: int


Box = Text | Grid | Form


@dataclass(frozen=True, slots=True)
class Rule:
    """A horizontal or vertical line."""

    position: float
    start: float
    end: float


@dataclass(frozen=True, slots=True)
class Sheet:
    """What one page holds."""

    number: int
    height: float
    boxes: list[Box]


def usual_size(texts: Iterable[Text]) -> float:
    sizes: Counter[float] = Counter()
    for text in texts:
        sizes[text.size] += len(text.text)
    return max(sizes, key=sizes.__getitem__, default=0.0)


def on_one_line(first: Text, second: Text) -> bool:
    return abs(first.baseline - second.baseline) < 0.55 * max(first.size, second.size)


def join(parts: Sequence[Text]) -> Text:
    if len(parts) == 1:
        return parts[0]
    size = usual_size(parts)
    baseline = next(part.baseline for part in parts if part.size == size)
    text, bold, right = "", 0, parts[0].left
    for part in parts:
        is_raised = part.size < _SMALL * size and part.baseline < baseline - 0.15 * size
        touches = (part.gap is Gap.NONE or is_raised) and part.left - right < 0.25 * size
        touches = touches or unicodedata.category(part.text[0]).startswith("M")  # a sign cannot start a word
        still_bold = bold == len(text)
        text += "" if touches or not text else " "
        if still_bold and (part.bold or (text and not any(map(str.isalnum, part.text)) and part.gap is Gap.NONE)):
            bold = len(text) + (part.bold or len(part.text))
        text += superscript(part.text) if is_raised else part.text
        right = max(right, part.right)
    return Text(text, parts[0].left, right, baseline, size, min(part.order for part in parts), bold, parts[0].gap)


def with_signs_in_place(words: list[Text], dots: list[Text]) -> list[Text]:
    """Puts each raised mark after its word, and each drawn bullet before its word, whenever they were drawn."""
    size = usual_size(words)
    marks = [word for word in words if word.size < _SMALL * size and len(word.text) < 3 and word.text.isdecimal()]
    if not 0 < len(marks) + len(dots) <= _MOST_SIGNS:
        return words
    place = {id(word): float(index) for index, word in enumerate(words)}
    placed: dict[int, Text] = {}
    for mark in marks:
        for word in words:
            is_after = -0.3 * word.size < mark.left - word.right < 0.25 * word.size and mark.size < _SMALL * word.size
            if is_after and 0.15 * word.size < word.baseline - mark.baseline < 0.8 * word.size:
                place[id(mark)] = place[id(word)] + 0.5
                placed[id(mark)] = replace(mark, baseline=word.baseline - 0.3 * word.size)
    bullets = []
    for dot in dots:
        level = [word for word in words if word.top < dot.baseline < word.baseline and word.right > dot.left - size]
        word = min(level, key=lambda word: word.left, default=dot)
        if 0 < word.left - dot.right < 2 * word.size:
            bullets.append(replace(word, text="•", left=dot.left, right=dot.right, bold=0))
            place[id(bullets[-1])] = place[id(word)] - 0.25
    return [placed.get(id(word), word) for word in sorted(words + bullets, key=lambda word: place[id(word)])]


def phrases(words: Iterable[Text]) -> list[Text]:
    """Words joined for as long as they follow one another closely."""
    runs: list[list[Text]] = []
    right = 0.0
    for word in words:
        if runs and on_one_line(runs[-1][-1], word):
            run = runs[-1]
            after_marker = len(run) == 1 and split_marker(f"{run[0].text} X")[1] == "X"
            widest = _WIDEST_TAB if after_marker else NARROWEST_SEAM if word.gap is Gap.SEAM else _WIDEST_SPACE
            widest *= max(word.size, run[-1].size)
            if word.left > run[-1].left - word.size and word.left - right < widest:
                run.append(word)
                right = max(right, word.right)
                continue
        runs.append([word])
        right = word.right
    return [join(run) for run in runs]


def rows_of(texts: Iterable[Text]) -> list[list[Text]]:
    """Top to bottom, and left to right within a row."""
    rows: list[list[Text]] = []
    for text in sorted(texts, key=lambda text: text.baseline):
        if rows and on_one_line(rows[-1][0], text):
            rows[-1].append(text)
        else:
            rows.append([text])
    return [sorted(row, key=lambda text: text.left) for row in rows]


def lines_of(texts: Iterable[Text]) -> list[Text]:
    return [join(row) for row in rows_of(texts)]
