"""Puts a page in reading order: finds its columns, and the tables that have no lines."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise
from statistics import median

from gate.documents.pdf.aligned_tables import Strip, aligned_table, gaps_between
from gate.documents.pdf.boxes import NARROWEST_SEAM, Box, Form, Grid, Text, lines_of, usual_size

_NARROWEST_GUTTER = 0.8  # of the font size
_NARROWEST_COLUMN = 9.0
_WIDEST_ROW_GAP = 2.5
_DEEPEST = 8  # columns within columns


@dataclass(frozen=True, slots=True)
class Line:
    text: Text
    page: int
    margin: float  # the left edge of its column
    room: float  # what is left of the column after it


@dataclass(frozen=True)
class _Gutter:
    """A strip of white that runs down through the bands from `first` up to `end`."""

    first: int
    end: int
    gap: Strip


@dataclass(frozen=True)
class Frame:
    """The page or column in which lines are set."""

    page: int
    left: float
    right: float
    depth: int = 0


def reading_order(boxes: list[Box], frame: Frame) -> Iterator[Line | Grid]:
    size = usual_size(box for box in boxes if isinstance(box, Text)) or 10.0
    bands = _bands(boxes)
    found: dict[int, tuple[int, list[Line | Grid]]] = {}
    taken: set[int] = set()
    for gutter in _gutters(bands, NARROWEST_SEAM * size) if frame.depth < _DEEPEST else ():
        if taken.isdisjoint(range(gutter.first, gutter.end)):
            for first, end, content in _divided(bands, gutter, size, frame):
                found[first] = end, content
                taken.update(range(first, end))
    for index, band in enumerate(bands):
        if index in found:
            yield from found[index][1]
        elif index not in taken:
            lines = lines_of(box for box in band if isinstance(box, Text))
            yield from (Line(line, frame.page, frame.left, max(frame.right - line.right, 0)) for line in lines)
            yield from (box for box in band if isinstance(box, Grid))
            for field in (field for box in band if isinstance(box, Form) for field in box.fields):
                yield from _read_column(list(field), frame)


def _bands(boxes: list[Box]) -> list[list[Box]]:
    """The page cut wherever nothing crosses."""
    bands: list[list[Box]] = []
    bottom = 0.0
    for box in sorted(boxes, key=lambda box: box.top):
        if not bands or box.top >= bottom:
            bands.append([])
            bottom = box.bottom
        bands[-1].append(box)
        bottom = max(bottom, box.bottom)
    return bands


def _gutters(bands: list[list[Box]], narrowest: float) -> list[_Gutter]:
    """Those with the most text beside them first."""
    gutters: list[_Gutter] = []
    reaching: list[_Gutter] = []
    for index, band in enumerate(bands):
        reaching = [gutter for gutter in reaching if gutter.end > index]
        seeds = gaps_between(band, narrowest)
        for gap in seeds:
            if not any(gap[0] <= known.gap[0] and known.gap[1] <= gap[1] for known in reaching):
                first, end = index, index + 1
                while end < len(bands) and (free := _narrowed(gap, bands[end], narrowest)):
                    gap, end = free, end + 1
                while first > 0 and (free := _narrowed(gap, bands[first - 1], narrowest)):
                    gap, first = free, first - 1
                gutters.append(_Gutter(first, end, gap))
                reaching.append(gutters[-1])
    return sorted(gutters, key=lambda gutter: -sum(map(len, bands[gutter.first : gutter.end])))


def _narrowed(gap: Strip, band: list[Box], narrowest: float) -> Strip | None:
    start, end = gap
    for box in band:
        if box.left < end and box.right > start:
            start, end = (start, box.left) if box.left - start > end - box.right else (box.right, end)
    return (start, end) if end - start >= narrowest else None


def _divided(
    bands: list[list[Box]], gutter: _Gutter, size: float, frame: Frame
) -> Iterator[tuple[int, int, list[Line | Grid]]]:
    """The stretches along a gutter that are columns or tables, each with its content in order."""
    middle = sum(gutter.gap) / 2
    first, end = gutter.first, gutter.end
    last_on_right = max(box.order for band in bands[first:end] for box in band if box.left > middle)
    # What stands under the left column but was drawn after the right one starts the next part of the page.
    while end - first > 1 and _is_set_apart(bands, end - 1, first) and _all_after(bands[end - 1], last_on_right):
        end -= 1
    first = _start_of_columns(bands, first, end, middle)
    boxes = [box for band in bands[first:end] for box in band]
    left, right = [box for box in boxes if box.left < middle], [box for box in boxes if box.left > middle]
    is_wide = gutter.gap[1] - gutter.gap[0] >= _NARROWEST_GUTTER * size
    if is_wide and _are_columns(left, right, size):
        yield first, end, [*_read_column(left, frame), *_read_column(right, frame)]
        return
    for start, stop in _table_stretches(bands, gutter, size):
        texts = [box for band in bands[start:stop] for box in band if isinstance(box, Text)]
        grid = aligned_table(texts, NARROWEST_SEAM * size)
        # A narrow strip through running text is chance.
        if grid and (is_wide or (len(grid.rows) > 2 and not _is_running_text(texts, middle))):
            yield start, stop, [grid]


def _read_column(boxes: list[Box], outer: Frame) -> Iterator[Line | Grid]:
    left, right = min(box.left for box in boxes), max(box.right for box in boxes)
    return reading_order(boxes, Frame(outer.page, left, right, outer.depth + 1))


def _start_of_columns(bands: list[list[Box]], first: int, end: int, middle: float) -> int:
    """Skips a line or two, such as a date, that stand above the right column but were drawn before the left."""
    for start in range(first, min(first + 4, end - 4)):
        sides = [[box.order for band in bands[start:end] for box in band if (box.left > middle) == s] for s in (0, 1)]
        if all(sides) and max(sides[0]) < min(sides[1]):
            return start
    return first


def _is_set_apart(bands: list[list[Box]], index: int, first: int) -> bool:
    """Whether a wide gap lies above this band, or above one of the two before it."""
    recent = bands[max(first, index - 3) : index + 1]
    return any(_space_between(above, below) > below[0].bottom - below[0].top for above, below in pairwise(recent))


def _all_after(band: list[Box], order: int) -> bool:
    return all(box.order > order for box in band)


def _space_between(above: list[Box], below: list[Box]) -> float:
    return below[0].top - max(box.bottom for box in above)


def _are_columns(left: list[Box], right: list[Box], size: float) -> bool:
    if not left or not right:
        return False
    sides = [
        is_right for _, is_right in sorted([(box.order, False) for box in left] + [(b.order, True) for b in right])
    ]
    crossings = sum(before and not after for before, after in pairwise(sides))
    widths = [max(box.right - box.left for box in side) for side in (left, right)]
    if min(widths) < _NARROWEST_COLUMN * size:
        return crossings == 0 and min(len(left), len(right)) > 1 and not _are_level(left, right)
    if crossings == 0 or any(not isinstance(box, Text) for box in left + right):
        return True
    is_mostly_in_turn = crossings <= 2 and min(len(left), len(right)) > 6 * crossings
    return is_mostly_in_turn or (min(widths) > 0.7 * max(widths) and _is_prose(left) and _is_prose(right))


def _are_level(left: list[Box], right: list[Box]) -> bool:
    levels = {round(box.bottom) for box in left}
    return sum(round(box.bottom) in levels for box in right) >= 0.8 * max(len(levels), len(right))


def _is_prose(side: list[Box]) -> bool:
    """Long lines, many of which carry on a sentence."""
    lines = lines_of(box for box in side if isinstance(box, Text))
    carried_on = sum(not line.text[0].isupper() and not line.text[0].isdigit() for line in lines)
    is_dense = len(side) < 1.3 * len(lines) and median(len(line.text.split()) for line in lines) >= 4
    return len(lines) > 2 and is_dense and carried_on >= 0.4 * len(lines)


def _is_running_text(texts: list[Text], middle: float) -> bool:
    after = lines_of(text for text in texts if text.left > middle)
    return sum(line.text[0].islower() for line in after) > len(after) / 2


def _table_stretches(bands: list[list[Box]], gutter: _Gutter, size: float) -> Iterator[tuple[int, int]]:
    """Runs of bands that start with text on both sides of the gutter, without the headings between them."""
    middle = sum(gutter.gap) / 2

    def is_row(index: int) -> bool:
        return len(bands[index]) > 1 and any(box.left > middle for box in bands[index])

    def belongs(index: int) -> bool:
        band = bands[index]
        if any(not isinstance(box, Text) for box in band):
            return False
        if is_row(index) or index == gutter.first:
            return is_row(index)
        space = _space_between(bands[index - 1], band)
        if band[0].left > middle:
            return space < _WIDEST_ROW_GAP * size
        is_wrapped = any(box.order > band[0].order for above in bands[max(index - 2, 0) : index] for box in above)
        carries_on = isinstance(band[0], Text) and band[0].text[0].islower()
        return space < 0.8 * size and (is_wrapped or carries_on)

    for inside, group in groupby(range(gutter.first, gutter.end), belongs):
        indexes = list(group)
        rows = [index for index in indexes if is_row(index)]
        if inside and len(rows) > 1:
            wide = [
                i for i in indexes if i > rows[0] and _space_between(bands[i - 1], bands[i]) > _WIDEST_ROW_GAP * size
            ]
            yield from pairwise([rows[0], *wide, indexes[-1] + 1])
