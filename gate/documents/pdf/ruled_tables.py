"""Finds the tables and forms that are drawn with lines."""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterator

from gate.documents.pdf.aligned_tables import split_rows
from gate.documents.pdf.boxes import Form, Grid, Rule, Text, lines_of, phrases

_NEAR = 3.0  # lines this close touch, or are one line
_MOST_RULES = 400  # in one direction; more is a chart or a map
_FEW_ROWS = 4  # so few ruled rows may each hold several unruled ones
_FEWEST_FIELDS = 5  # fewer are a frame round a page and its columns
_WORDIEST_CELL = 150  # on average; more is a page's columns in a frame


def take_tables(
    words: list[Text], horizontal: list[Rule], vertical: list[Rule]
) -> tuple[list[Grid | Form], list[Text]]:
    """The tables and forms, and the words outside them."""
    horizontal, vertical = _merged(horizontal), _merged(vertical)
    grids: list[Grid | Form] = []
    if max(len(horizontal), len(vertical)) > _MOST_RULES:
        return grids, words
    for across, down in _networks(horizontal, vertical):
        left, right = min(rule.start for rule in across), max(rule.end for rule in across)
        top, bottom = min(rule.start for rule in down), max(rule.end for rule in down)
        inside = [word for word in words if left < _middle(word) < right and top < _level(word) < bottom]
        xs = _edges([left, right, *(rule.position for rule in down)])
        ys = _edges([top, bottom, *(rule.position for rule in across)])
        if rows := _rows(inside, xs, ys, across, down):
            grids.append(Grid(rows, left + _NEAR, right - _NEAR, top, bottom, inside[0].order))
        elif len(fields := _fields(inside, across, down)) >= _FEWEST_FIELDS:
            grids.append(Form(fields, left + _NEAR, right - _NEAR, top, bottom, inside[0].order))
        else:
            continue
        taken = {word.order for word in inside}
        words = [word for word in words if word.order not in taken]
    return grids, words


def _middle(word: Text) -> float:
    return (word.left + word.right) / 2


def _level(word: Text) -> float:
    return word.baseline - word.size / 3


def _edges(positions: list[float]) -> list[float]:
    edges: list[float] = []
    for position in sorted(positions):
        if not edges or position - edges[-1] > _NEAR:
            edges.append(position)
    return edges


def _merged(rules: list[Rule]) -> list[Rule]:
    """Cell borders drawn one by one, as whole lines."""
    edges = _edges([rule.position for rule in rules])
    snapped = sorted((edges[bisect(edges, rule.position) - 1], rule.start, rule.end) for rule in rules)
    merged: list[Rule] = []
    for position, start, end in snapped:
        if merged and merged[-1].position == position and start <= merged[-1].end + _NEAR:
            merged[-1] = Rule(position, merged[-1].start, max(end, merged[-1].end))
        else:
            merged.append(Rule(position, start, end))
    return merged


def _reaches(rule: Rule, position: float) -> bool:
    return rule.start - _NEAR <= position <= rule.end + _NEAR


def _networks(horizontal: list[Rule], vertical: list[Rule]) -> Iterator[tuple[set[Rule], set[Rule]]]:
    networks: list[tuple[set[Rule], set[Rule]]] = []
    for rule in vertical:
        across = {other for other in horizontal if _reaches(rule, other.position) and _reaches(other, rule.position)}
        down = {rule}
        for network in [network for network in networks if network[0] & across]:
            networks.remove(network)
            across, down = across | network[0], down | network[1]
        networks.append((across, down))
    return (network for network in networks if network[0])


def _rows(
    words: list[Text], xs: list[float], ys: list[float], across: set[Rule], down: set[Rule]
) -> list[list[list[Text]]]:
    if not words or len(xs) < 3 or len(ys) < 3:
        return []
    owners = _owners(xs, ys, across, down)
    held: dict[tuple[int, int], list[Text]] = defaultdict(list)
    for word in words:
        row, column = bisect(ys, _level(word), 1, len(ys) - 1) - 1, bisect(xs, _middle(word), 1, len(xs) - 1) - 1
        held[owners[row][column]].append(word)
    cells = {owner: lines_of(phrases(inside)) for owner, inside in held.items()}
    filled = [row for row in owners if any(owner in cells for owner in row)]
    divided = [count for count in Counter(row for row, _ in cells).values() if count > 1]
    # A form's boxes divide each row in another place.
    ruled_alike = sum(len(set(row)) > (len(xs) - 1) / 2 for row in filled) > len(filled) / 2
    if len(divided) < max(2, len(filled) / 2) or not ruled_alike or len(words) > _WORDIEST_CELL * len(cells):
        return []
    rows = [[cells.get(owner, []) for owner in row] for row in filled]
    if len(rows) > _FEW_ROWS:
        return rows
    return [rows[0], *(part for row in rows[1:] for part in split_rows(row))]


def _fields(words: list[Text], across: set[Rule], down: set[Rule]) -> list[list[Text]]:
    """The words by the corner of the box that they stand in."""
    fields: dict[tuple[float, float], list[Text]] = defaultdict(list)
    for word in words:
        x, y = _middle(word), _level(word)
        top = max((rule.position for rule in across if rule.position < y and _reaches(rule, x)), default=0)
        left = max((rule.position for rule in down if rule.position < x and rule.start < y < rule.end), default=0)
        fields[top, left].append(word)
    return [phrases(field) for field in fields.values()]


def _owners(xs: list[float], ys: list[float], across: set[Rule], down: set[Rule]) -> list[list[tuple[int, int]]]:
    """For each place in the grid, the top left place of the merged cell that covers it."""
    walls = [[rule for rule in down if abs(rule.position - x) <= _NEAR] for x in xs]
    floors = [[rule for rule in across if abs(rule.position - y) <= _NEAR] for y in ys]
    owners: list[list[tuple[int, int]]] = []
    for row in range(len(ys) - 1):
        owners.append([])
        for column in range(len(xs) - 1):
            x, y = (xs[column] + xs[column + 1]) / 2, (ys[row] + ys[row + 1]) / 2
            if column and not any(rule.start < y < rule.end for rule in walls[column]):
                owners[row].append(owners[row][column - 1])
            elif row and not any(rule.start < x < rule.end for rule in floors[row]):
                owners[row].append(owners[row - 1][column])
            else:
                owners[row].append((row, column))
    return owners
