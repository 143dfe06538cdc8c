"""How hard a question is, from signals that a teacher can check."""

from dataclasses import replace

from gate.exams.items import Difficulty, Item, Kind
from gate.language.forms import Form, form_of
from gate.language.words import NEGATION

_LONG_ANSWER = 5  # words
_LONG_SENTENCE = 25
_LONG_ESSAY = 100
_LEVELS = (Difficulty.EASY, Difficulty.EASY, Difficulty.MEDIUM, Difficulty.HARD)  # by the number of signals


def graded(item: Item, mentions: int) -> Item:
    """`mentions` is the number of the document's sentences that hold the answer."""
    is_essay = item.kind is Kind.ESSAY
    asks = form_of(item.question) if "?" in item.question else None
    signals = {
        "recalled, not recognised": item.kind is not Kind.CHOICE,
        "a detail stated only once": len(item.answer.split()) < _LONG_ANSWER and mentions <= 1,
        "long answer": len(item.answer.split()) >= _LONG_ANSWER,
        "long source": len(item.quote.split()) >= (_LONG_ESSAY if is_essay else _LONG_SENTENCE),
        "asks why or how": asks in (Form.WHY, Form.HOW, Form.HOW_TO),
        "holds a negation": bool(NEGATION.search(item.question)),
    }
    present = tuple(name for name, holds in signals.items() if holds)
    return replace(item, difficulty=_LEVELS[min(len(present), len(_LEVELS) - 1)], signals=present)
