"""Every reply that the evidence allows, with the fitted model's preference among them."""

from dataclasses import dataclass

import numpy as np

from gate.answering.decision import Perceptron
from gate.answering.shapes import Draft, drafts
from gate.answering.signals import Evidence, Signals

_LEAST_MARGIN = -5.0  # a span that the reader doubts more than this is never shown; its sentence may be


@dataclass(frozen=True)
class Candidate:
    draft: Draft
    signals: Signals
    share: float  # of the model's preference


def ranked_candidates(evidence: Evidence, shared: Signals, choice: Perceptron) -> tuple[Candidate, ...]:
    found: dict[Draft, Signals] = {}
    for place, (window, reading) in enumerate(zip(evidence.windows, evidence.readings, strict=False)):
        for key in dict.fromkeys([reading.sentence, window.anchor]):
            has_span = key == reading.sentence and reading.span.margin > _LEAST_MARGIN
            span = (reading.span.start, reading.span.end) if has_span else None
            for order, draft in enumerate(drafts(evidence.index.corpus, evidence.ask.form, key, span)):
                if draft not in found:
                    found[draft] = shared | evidence.signals(place, draft) | {"suits_form": order == 0}
    scores = choice.scores(list(found.values()))
    weights = np.exp(scores - scores.max())
    shares = (weights / weights.sum()).tolist()
    candidates = [Candidate(*pair, share) for pair, share in zip(found.items(), shares, strict=True)]
    return tuple(sorted(candidates, key=lambda candidate: -candidate.share))
