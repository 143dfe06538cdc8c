"""Whether replies are right, and the figures that sum them up."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from gate.evaluation.labels import Case
from gate.reply import Reply, Verdict

_LEAST_OVERLAP = 0.5
_SHORT_ANSWER_WORDS = 20  # every number of an answer this short must be given


@dataclass(frozen=True)
class Outcome:
    """A question, and the gate's best reply to it at no threshold."""

    case: Case
    best: Reply
    refusal: Verdict  # the verdict where the threshold stops the best reply

    @property
    def is_right(self) -> bool:
        return self.best.verdict is Verdict.ANSWER and is_right(self.case, self.best)

    def verdict(self, threshold: float) -> Verdict:
        return self.best.verdict if self.best.confidence >= threshold else self.refusal


@dataclass(frozen=True)
class Figures:
    net: float  # (right - wrong) / answerable
    resolved: float  # right / answerable
    wrong: float  # wrong / answers given
    unanswerable_refused: float
    unanswerable_named: float
    irrelevant_refused: float
    irrelevant_named: float


def is_right(case: Case, reply: Reply) -> bool:
    if reply.quote in case.wrong or (reply.polarity and case.polarity and reply.polarity != case.polarity):
        return False
    return any(matches(shown or "", gold) for shown in (reply.answer, reply.quote) for gold in case.answers)


def matches(text: str, gold: str) -> bool:
    wanted = _words(gold)
    numbers = [word for word in wanted if word.isdigit() and wanted.total() <= _SHORT_ANSWER_WORDS]
    return overlap(text, gold) >= _LEAST_OVERLAP and all(number in _words(text) for number in numbers)


def overlap(text: str, gold: str) -> float:
    """Token F1."""
    given, wanted = _words(text), _words(gold)
    return 2 * (given & wanted).total() / max(1, given.total() + wanted.total())


def judged(outcomes: Sequence[Outcome]) -> list[tuple[float, bool]]:
    """The confidence of each best reply, and whether it is right."""
    return [(outcome.best.confidence, outcome.is_right) for outcome in outcomes]


def figures(outcomes: Sequence[Outcome], threshold: float) -> Figures:
    answered = [outcome for outcome in outcomes if outcome.verdict(threshold) is Verdict.ANSWER]
    right = sum(outcome.is_right for outcome in answered)
    wrong = len(answered) - right
    answerable = max(1, sum(outcome.case.expect is Verdict.ANSWER for outcome in outcomes))

    def refused_and_named(expect: Verdict) -> tuple[float, float]:
        given = Counter(outcome.verdict(threshold) for outcome in outcomes if outcome.case.expect is expect)
        return (given.total() - given[Verdict.ANSWER]) / max(1, given.total()), given[expect] / max(1, given.total())

    return Figures(
        (right - wrong) / answerable,
        right / answerable,
        wrong / max(1, len(answered)),
        *refused_and_named(Verdict.NOT_ANSWERABLE),
        *refused_and_named(Verdict.IRRELEVANT),
    )


@lru_cache(maxsize=4096)
def _words(text: str) -> Counter[str]:
    spaced = "".join(" " if unicodedata.category(char)[0] in "PS" else char for char in text.lower())
    return Counter(word for word in spaced.split() if word not in ("a", "an", "the"))
