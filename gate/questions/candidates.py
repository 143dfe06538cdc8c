"""The phrases of a sentence that are worth asking for."""

import re

from gate.language.words import WORD, term

_MONTH = r"(?:January|February|March|April|May|June|July|August|September|October|November|December)"
_NUMBER = r"(?:\d[\d,.:/-]*\d|\d|two|three|four|five|six|seven|eight|nine|ten|twelve|twenty|thirty)"
_UNIT = r"(?:%| (?:(?:business|working|calendar) )?[a-z]+s\b| (?:percent|million|billion|day|week|month|year|hour)\b)"
_CLAUSE = r"[^,;:.()]{12,120}(?=[,;:.()]|$)"
_NAME = r"[A-Z][\w’'&-]+"

# In order of preference. Group 1 is the answer.
_PATTERNS = [
    re.compile(pattern)
    for pattern in (
        r"((?:https?://|www\.)\S*[\w/]|\b[\w.+-]+@[\w-]+\.[\w.]*\w)",
        rf"((?:\d{{1,2}} )?{_MONTH}(?: \d{{1,2}}\b,?)? \d{{4}}|{_MONTH} \d{{1,2}}\b)",
        rf"((?:[$€£₹]{_NUMBER}(?: million| billion)?|(?<![\w-]){_NUMBER}{_UNIT}))",
        rf"\b((?:because|due to|so that|in order to) {_CLAUSE})",
        rf"^(?:To|If|When) [^,]+, ({_CLAUSE})",
        rf"\b(by \w+ing {_CLAUSE})",
        r"\b(?:called|known as|named|termed) ([^,;:.()]{3,50})(?=[,;:.()]|$)",
        r"(?<![\w-])(\d[\d-]{2,}\d)\b",
        rf"(?<=[a-z,] )({_NAME}(?:(?: of| the| de)* {_NAME})*)",
        rf"\b(?:is|are|means|refers to|includes?) ((?:an?|the) {_CLAUSE})",
        rf"\b((?:if|when|unless|until|after|before|within) {_CLAUSE})",
    )
]
_PHRASE_WORDS = 5


def answer_candidates(sentence: str) -> list[tuple[int, int]]:
    """Spans that do not overlap, best first: figures, reasons, means, names, definitions, then a key phrase."""
    found = [match.span(1) for pattern in _PATTERNS for match in pattern.finditer(sentence)]
    spans: list[tuple[int, int]] = []
    for start, end in [*found, *_key_phrase(sentence)]:
        if all(end <= other_start or start >= other_end for other_start, other_end in spans):
            spans.append((start, end))
    return spans


def _key_phrase(sentence: str) -> list[tuple[int, int]]:
    """The longest run of content words; of equals the last, since sentences end on what is new."""
    runs: list[list[re.Match[str]]] = []
    for word in WORD.finditer(sentence):
        if not term(word[0]):
            continue
        if runs and sentence[runs[-1][-1].end() : word.start()] in (" ", "-"):
            runs[-1].append(word)
        else:
            runs.append([word])
    if not runs:
        return []
    run = max(reversed(runs[1:] or runs), key=len)[-_PHRASE_WORDS:]
    return [(run[0].start(), run[-1].end())]
