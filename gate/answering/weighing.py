"""The way of one question: retrieve, gate, read, decide."""

from dataclasses import dataclass, replace

from gate.answering.decision import Decision
from gate.answering.read import WINDOWS_READ, ranked_windows, read
from gate.answering.retrieve import Matches, Retriever
from gate.answering.shapes import Draft, drafts
from gate.answering.signals import Evidence, Signals, question_signals
from gate.answering.understand import Ask
from gate.models.loading import Models

_SURELY_IRRELEVANT = 0.9  # above this chance nothing is read


@dataclass(frozen=True)
class Candidate:
    draft: Draft
    signals: Signals
    chance: float  # that this reply is right


@dataclass(frozen=True)
class Weighing:
    ask: Ask
    retriever: Retriever
    matches: Matches
    signals: Signals
    irrelevance: float
    candidates: tuple[Candidate, ...] = ()  # best first

    @property
    def chance(self) -> float:
        return self.candidates[0].chance if self.candidates else 0.0

    @property
    def is_irrelevant(self) -> bool:
        return self.irrelevance > 0.5


def weigh(ask: Ask, retriever: Retriever, models: Models, decision: Decision) -> Weighing:
    corpus = retriever.index.corpus
    matches = retriever.match(ask, models.encoder.encode([ask.text])[0])
    signals = question_signals(ask, retriever.index, matches)
    weighing = Weighing(ask, retriever, matches, signals, decision.irrelevant.chances([signals])[0])
    if weighing.irrelevance > _SURELY_IRRELEVANT or not ask.terms:
        return weighing
    windows = ranked_windows(corpus, ask.text, decision.sentence_scores(matches.views), models.reranker)
    readings = read(corpus, ask.text, windows[:WINDOWS_READ], models.reader)
    checks = read(corpus, ask.text, windows[:WINDOWS_READ], models.verifier)
    evidence = Evidence(ask, retriever.index, matches, windows, readings, checks)
    return replace(weighing, candidates=_candidates(evidence, signals, decision))


def _candidates(evidence: Evidence, shared: Signals, decision: Decision) -> tuple[Candidate, ...]:
    found: dict[Draft, Signals] = {}
    for place, (window, reading) in enumerate(zip(evidence.windows, evidence.readings, strict=False)):
        for key in dict.fromkeys([reading.sentence, window.anchor]):
            span = (reading.span.start, reading.span.end) if key == reading.sentence else None
            for order, draft in enumerate(drafts(evidence.index.corpus, evidence.ask.form, key, span)):
                if draft not in found:
                    found[draft] = shared | evidence.signals(place, draft) | {"suits_form": order == 0}
    chances = decision.right.chances(list(found.values()))
    candidates = [Candidate(*pair, chance) for pair, chance in zip(found.items(), chances, strict=True)]
    return tuple(sorted(candidates, key=lambda candidate: -candidate.chance))
