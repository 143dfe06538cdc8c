"""Makes tables of text that is only lined up, with no lines drawn between its cells."""

from bisect import bisect
from collections.abc import Iterable
from itertools import pairwise

from gate.documents.pdf.boxes import Box, Grid, Text, lines_of, rows_of

Strip = tuple[float, float]


def gaps_between(boxes: Iterable[Box], narrowest: float) -> list[Strip]:
    """The vertical strips, between the boxes, that none of them enters."""
    gaps: list[Strip] = []
    right = None
    for box in sorted(boxes, key=lambda box: box.left):
        if right is not None and box.left - right >= narrowest:
            gaps.append((right, box.left))
        right = box.right if right is None else max(right, box.right)
    return gaps


def aligned_table(texts: list[Text], narrowest_gap: float) -> Grid | None:
    starts = [start for _, start in gaps_between(texts, narrowest_gap)]
    columns: list[list[Text]] = [[] for _ in range(len(starts) + 1)]
    for text in texts:
        columns[bisect(starts, text.left)].append(text)
    rows = split_rows([lines_of(column) for column in columns])
    # A centred name may stand beside its short values instead of over them.
    for index in reversed(range(1, len(columns))):
        if len(rows) > 1 and _are_name_and_values([row[index - 1 : index + 1] for row in rows]):
            rows = [[*row[: index - 1], row[index - 1] + row[index], *row[index + 1 :]] for row in rows]
    if sum(sum(map(bool, row)) > 1 for row in rows) < 2:
        return None
    left, right = min(text.left for text in texts), max(text.right for text in texts)
    top, bottom = min(text.top for text in texts), max(text.bottom for text in texts)
    return Grid(rows, left, right, top, bottom, min(text.order for text in texts))


def _are_name_and_values(pairs: list[list[list[Text]]]) -> bool:
    return any(
        pairs[0][name] and not pairs[0][1 - name] and not any(pair[name] for pair in pairs[1:]) for name in (0, 1)
    )


def split_rows(columns: list[list[Text]]) -> list[list[list[Text]]]:
    """Columns of lines to rows of cells, where a cell may wrap over several lines."""
    column_of = {line.order: index for index, column in enumerate(columns) for line in column}
    if len(column_of) < sum(map(len, columns)):  # a merged cell
        return [columns]
    if drawn := _rows_as_drawn(columns, column_of):
        return drawn
    rows: list[list[list[Text]]] = []
    for level in rows_of(line for column in columns for line in column):
        if not rows or _starts_row({column_of[line.order]: line for line in level}, rows[-1]):
            rows.append([[] for _ in columns])
        for line in level:
            rows[-1][column_of[line.order]].append(line)
    return rows


def _rows_as_drawn(columns: list[list[Text]], column_of: dict[int, int]) -> list[list[list[Text]]] | None:
    """Where wrapped cells were drawn one at a time, each return to the left starts a row, however cells are aligned."""
    rows: list[list[list[Text]]] = []
    previous = len(columns)
    for line in sorted((line for column in columns for line in column), key=lambda line: line.order):
        if column_of[line.order] < previous:
            rows.append([[] for _ in columns])
        previous = column_of[line.order]
        rows[-1][previous].append(line)
    levels = [[line.baseline for cell in row for line in cell] for row in rows]
    is_stacked = len(rows) > 1 and all(max(above) < min(below) for above, below in pairwise(levels))
    is_centred = any(row[0] and min(level) < row[0][0].top for row, level in zip(rows, levels, strict=True))
    return rows if is_stacked and is_centred else None


def _starts_row(level: dict[int, Text], row: list[list[Text]]) -> bool:
    above = [line for cell in row for line in cell]
    first = min(level.values(), key=lambda line: line.order)
    # Cells are mostly drawn one at a time, so a wrapped line is drawn before the cells to its right.
    if first.order < max(line.order for line in above) and any(len(cell) for cell in row[min(level) + 1 :]):
        is_by_column = all(row[index] and not line.text[0].islower() for index, line in level.items())
        return is_by_column and len(level) == len(row) and _is_drawn_by_column(level, row)
    if first.baseline - max(line.baseline for line in above) > 1.6 * first.size:
        return True
    if 0 not in level or not row[0]:
        return False
    if len(level) == 1:
        return first.order > max(line.order for line in above) and not first.text[0].islower()
    return not (level[0].text[0].islower() and not row[0][0].text[0].islower())


def _is_drawn_by_column(level: dict[int, Text], row: list[list[Text]]) -> bool:
    return all(line.baseline - row[index][-1].baseline > 1.4 * line.size for index, line in level.items())
