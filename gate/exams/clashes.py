"""Questions that must not share a paper, because one gives away the other's answer."""

from collections import defaultdict
from collections.abc import Sequence

from gate.exams.items import Item, Kind
from gate.language.words import terms


def clashes(items: Sequence[Item]) -> list[tuple[int, int]]:
    """Pairs of indexes. One shows the other's answer, in its wording or choices, or both rest on the same text."""
    shown = [terms(" ".join((item.question, *item.choices))) for item in items]
    spelled = [_spaced(words) for words in shown]
    showing: dict[str, list[int]] = defaultdict(list)
    for index, words in enumerate(shown):
        for word in set(words):
            showing[word].append(index)
    pairs: set[tuple[int, int]] = set()
    for index, item in enumerate(items):
        if item.kind is Kind.ESSAY:
            pairs.update((index, other) for other in _lines_of(item, items))
        elif answer := terms(item.answer):
            rarest = min((showing[word] for word in answer), key=len)
            pairs.update((index, other) for other in rarest if _spaced(answer) in spelled[other])
    return sorted({(min(pair), max(pair)) for pair in pairs if pair[0] != pair[1]})


def _lines_of(essay: Item, items: Sequence[Item]) -> list[int]:
    return [
        index
        for index, item in enumerate(items)
        if (item.quote and item.quote in essay.quote) or (item.quote or item.answer) in essay.answer
    ]


def _spaced(words: list[str]) -> str:
    return f" {' '.join(words)} "
