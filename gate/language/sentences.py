"""Where sentences begin and end."""

import re
from collections.abc import Iterator

import sentencex

LONGEST_SENTENCE = 700  # characters; text without full stops is cut at clauses, then at spaces
_BARE_OPENING = re.compile(r"(yes|no|sure|note|not yet|absolutely|maybe|[\W\d_]*|\w)\W*", re.IGNORECASE)
# Where the library cuts and should not: inside " .json", and after "Pub." before its number.
_RUNS_ON = re.compile(r"\W\.\w|(?<=Pub|Sec|Art|Rev)\. \d")
_CUTS = [re.compile(pattern) for pattern in (r"[.;:!?]\s", r",\s", r"\s")]

Span = tuple[int, int]


def sentence_spans(text: str) -> list[Span]:
    """Spans that hold all of the text but the white space between them. A bare "Yes." joins what follows it."""
    spans: list[Span] = []
    start = end = 0
    for segment in sentencex.segment("en", text):
        if (found := text.find(segment, end)) < 0:
            break
        end = found + len(segment)
        if not _RUNS_ON.match(text, max(0, end - 2)) and not _BARE_OPENING.fullmatch(text[start:end].strip()):
            spans += bounded_spans(text, start, end)
            start = end
    return spans + list(bounded_spans(text, start, len(text)))


def bounded_spans(text: str, start: int, end: int) -> Iterator[Span]:
    while start < end:
        cut = end if end - start <= LONGEST_SENTENCE else _last_cut(text, start)
        piece = text[start:cut]
        if piece.strip():
            yield start + len(piece) - len(piece.lstrip()), start + len(piece.rstrip())
        start = cut


def _last_cut(text: str, start: int) -> int:
    limit = start + LONGEST_SENTENCE
    for pattern in _CUTS:
        if cuts := list(pattern.finditer(text, start + LONGEST_SENTENCE // 3, limit)):
            return cuts[-1].end()
    return limit
