"""Chooses a threshold at which the share of wrong answers is bounded, with a stated confidence.

Each threshold on a fixed grid is a hypothesis, "more than `max_wrong` of the answers are wrong", tested with an exact
binomial test. The allowed risk is split evenly over the grid, strictest first, and a passed test hands its share on
to the next (the fallback procedure). So the chance that any threshold passes wrongly is within the risk, which makes
the bound valid for the one that is chosen afterwards.
"""

import math
from collections.abc import Sequence

from scipy.special import bdtr

from gate.errors import AskgateError

THRESHOLDS = (0.97, 0.94, 0.9, 0.85, 0.8, 0.7, 0.6, 0.5)

Judged = tuple[float, bool]  # an answer's confidence, and whether it is right


class CalibrationError(AskgateError):
    """The labels cannot support the promise."""


def safe_threshold(answers: Sequence[Judged], max_wrong: float, confidence: float) -> float:
    share = (1 - confidence) / len(THRESHOLDS)
    risk, safe = 0.0, None
    for threshold in THRESHOLDS:
        risk += share
        given, wrong = counts(answers, threshold)
        if given and bdtr(wrong, given, max_wrong) <= risk:
            safe = threshold
        else:
            risk = 0.0
    if safe is None:
        raise CalibrationError(_shortfall(answers, max_wrong, share))
    return safe


def counts(answers: Sequence[Judged], threshold: float) -> tuple[int, int]:
    """Answers given at this threshold, and the wrong ones among them."""
    given = [is_right for chance, is_right in answers if chance >= threshold]
    return len(given), given.count(False)


def _shortfall(answers: Sequence[Judged], max_wrong: float, risk: float) -> str:
    fewest = math.ceil(math.log(risk) / math.log(1 - max_wrong))
    estimates = [
        needed
        for given, wrong in (counts(answers, threshold) for threshold in THRESHOLDS)
        if given and (needed := _labels_needed(len(answers), given, wrong, max_wrong, risk))
    ]
    if estimates:
        return (
            f"Too few labels: {len(answers)} given, and about {min(estimates)} are needed if new ones turn out like "
            f"these. Even with no wrong answer, the promise takes {fewest} answered questions."
        )
    if counts(answers, THRESHOLDS[-1])[0] < fewest:
        return f"Too few labels: the promise takes at least {fewest} answered questions, with none of them wrong."
    return f"At every threshold, too many of these answers are wrong to promise {max_wrong:.1%}. Allow a higher rate."


def _labels_needed(labels: int, given: int, wrong: int, max_wrong: float, risk: float) -> int | None:
    size = labels
    while (size := math.ceil(size * 1.05)) < 1_000_000:
        if bdtr(round(wrong * size / labels), given * size // labels, max_wrong) <= risk:
            return size
    return None
