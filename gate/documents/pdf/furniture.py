"""Drops running headers, footers and page numbers."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from gate.documents.pdf.boxes import Sheet, Text, rows_of

_PAGE_NUMBER = re.compile(
    r"[-–—(\[ ]*(?:(?:page|p\.|पृष्ठ)[ |:]*)?(?:\d{1,4}|[ivx]{1,5})(?: ?(?:of|/) ?\d{1,4})?[-–—)\] ]*", re.IGNORECASE
)
# "Page 3", and what a browser prints: "3/7", the address and the time
_NAMED_PAGE = re.compile(
    r"(?:^|[|–—·•-] )page[ |]+\d{1,4}(?: of \d{1,4})?$|^\d{1,3}/\d{1,3}$|^[\d/.-]{6,10},? \d\d?:\d\d(?:\s[AP]M)?$",
    re.IGNORECASE,
)
_MARGIN = 0.15  # of the page's height
_MOST_ROWS = 3
_APART = 1.7  # font sizes between baselines
_LARGEST = 1.3  # against the body's size; larger text that recurs is a heading


@dataclass(frozen=True)
class _Edge:
    """The rows at the top or bottom of a page, outermost first."""

    page: int
    rows: list[list[Text]]
    apart: list[bool]  # whether white space parts each row from the next one in


def drop_furniture(sheets: list[Sheet], body_size: float) -> list[Sheet]:
    edges = [edge for sheet in sheets for edge in _edges(sheet)]
    pages_with: dict[tuple[str, int], set[int]] = defaultdict(set)
    for edge in edges:
        for text in (text for row in edge.rows for text in row):
            for wording in _wordings(text, edge.page):
                for level in (-1, 0, 1):
                    pages_with[wording, round(text.baseline / 3) + level].add(edge.page)

    def recurs(text: Text, page: int) -> bool:
        for wording in _wordings(text, page):
            pages = pages_with[wording, round(text.baseline / 3)]
            nearby = sum(other in pages for other in range(page - 4, page + 5))  # a chapter's own header
            if len(pages) >= max(2, len(sheets) / 2) or nearby >= 3:
                return text.size <= _LARGEST * body_size
        return False

    running = {text.text for edge in edges for row in edge.rows[:1] for text in row if recurs(text, edge.page)}

    def is_furniture(row: list[Text], page: int, is_outermost: bool) -> bool:
        numbers = [text for text in row if _PAGE_NUMBER.fullmatch(text.text) and text.size <= _LARGEST * body_size]
        if is_outermost and ((numbers and len(row) == 1) or any(_NAMED_PAGE.search(text.text) for text in row)):
            return True
        is_small = all(text.size < body_size for text in row)
        moved = is_outermost and is_small and any(text.text in running for text in row)
        return moved or all(recurs(text, page) for text in row) or any(recurs(text, page) for text in numbers)

    dropped: set[tuple[int, int]] = set()
    for edge in edges:
        for index, row in enumerate(edge.rows):
            if not is_furniture(row, edge.page, index == 0):
                break
            # A table's repeated header also recurs, but it sits close above its rows.
            numbered = any(
                _PAGE_NUMBER.fullmatch(text.text) and (text.text.lower().startswith("page") or recurs(text, edge.page))
                for text in row
            )
            if edge.apart[index] or numbered:
                dropped |= {(edge.page, text.order) for outer in edge.rows[: index + 1] for text in outer}
    return [
        replace(sheet, boxes=[box for box in sheet.boxes if (sheet.number, box.order) not in dropped])
        for sheet in sheets
    ]


def _edges(sheet: Sheet) -> Iterator[_Edge]:
    rows = rows_of(box for box in sheet.boxes if isinstance(box, Text))
    for inwards, limit in ((rows, 0.0), (rows[::-1], sheet.height)):
        outer = [row for row in inwards[:_MOST_ROWS] if abs(row[0].baseline - limit) < _MARGIN * sheet.height]
        apart = [index + 1 == len(inwards) or _is_apart(row, inwards[index + 1]) for index, row in enumerate(outer)]
        yield _Edge(sheet.number, outer, apart)


def _is_apart(row: list[Text], inner: list[Text]) -> bool:
    heads_table = len(row) == len(inner) > 1 and all(
        a.left < b.right and b.left < a.right for a, b in zip(row, inner, strict=True)
    )
    distance = abs(row[0].baseline - inner[0].baseline) / row[0].size
    return distance > (1.5 * _APART if heads_table else _APART) or row[0].size < inner[0].size


def _wordings(text: Text, page: int) -> Iterator[str]:
    """The text, and the text with each number in it taken for the page's, so that pages can be compared."""
    yield text.text
    for number in list(re.finditer(r"\d{1,4}", text.text))[-6:]:
        yield f"{text.text[: number.start()]}<{int(number[0]) - page}>{text.text[number.end() :]}"
