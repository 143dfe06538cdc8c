"""A message in; an answer in the documents' own words, or a refusal, out."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from gate.answering.decision import Decision, shipped_decision
from gate.answering.follow_up import readings
from gate.answering.question_bank import Known
from gate.answering.retrieve import Retriever
from gate.answering.shapes import Draft, drafts, whole_section
from gate.answering.snapshot import Snapshots
from gate.answering.suggestions import starters, suggestions
from gate.answering.understand import MAX_QUESTION_CHARACTERS, Ask, check_question, questions_in, tidied, without_story
from gate.answering.weighing import Weighing, weigh
from gate.errors import EmptySetError
from gate.language.forms import Form, form_of
from gate.models.files import identity
from gate.models.loading import Models
from gate.reply import Reply, Source, Verdict
from gate.settings import Settings
from gate.store.document_set import DocumentSet
from gate.store.store import Store

_TURNS_REMEMBERED = 3


@dataclass(frozen=True)
class SourcePassage:
    text: str
    source: Source


@dataclass(frozen=True)
class Explained:
    reply: Reply
    weighing: Weighing | None  # None for a question answered from the store


class Gate:
    """Safe to share between threads. It follows changes to the store by itself."""

    def __init__(self, settings: Settings, documents: DocumentSet, models: Models, decision: Decision) -> None:
        self.settings, self.documents, self.models, self.decision = settings, documents, models, decision
        self._snapshots = Snapshots(documents, models.runtime.device)

    @classmethod
    def open(cls, store: str | Path | None = None, *, settings: Settings | None = None, allow_empty: bool = False) -> "Gate":
        settings = settings or Settings.load()
        documents = DocumentSet(Store.open(store or settings.store), settings.set, identity(settings.encoder))
        gate = cls(settings, documents, Models.of(settings), shipped_decision())
        if not gate.ready and not allow_empty:
            gate.retriever()
        gate.models.load_for_answering()
        return gate

    @property
    def ready(self) -> bool:
        return self._snapshots.current().retriever is not None

    @property
    def threshold(self) -> float:
        return self.decision.threshold if self.settings.threshold is None else self.settings.threshold

    def ask(self, question: str, history: Sequence[str] = ()) -> Reply:
        """`history` holds the user's earlier questions, oldest first."""
        first, *more = (part.reply for part in self.explain(question, history))
        return replace(first, more=tuple(more))

    def explain(self, question: str, history: Sequence[str] = ()) -> list[Explained]:
        """The reply to each question of the message, with all that was weighed for it."""
        message, retriever = check_question(question), self.retriever()
        if known := retriever.bank.find(message):
            return [Explained(_stored_reply(known, retriever), None)]
        previous = self._recalled(history, retriever)
        parts: list[Explained] = []
        for text in questions_in(message):
            part = self._answer(text, previous, retriever)
            previous = part.weighing.ask if part.weighing else Ask(text, text)
            if not any(part.reply.quote and part.reply.quote == earlier.reply.quote for earlier in parts):
                parts.append(part)
        return parts

    def starters(self, count: int) -> list[str]:
        return starters(self.retriever(), count) if self.ready else []

    def passage(self, key: str) -> SourcePassage | None:
        """The passage that `Source.passage` names, while the documents still hold it."""
        corpus = self.retriever().index.corpus if self.ready else None
        if corpus is None or (sentences := corpus.passage_by_key(key)) is None:
            return None
        section = corpus.section_around(sentences.start)
        return SourcePassage(corpus.text(section if corpus.words(section) <= 250 else sentences), corpus.source(sentences.start))

    def retriever(self) -> Retriever:
        if retriever := self._snapshots.current().retriever:
            return retriever
        raise EmptySetError(
            f"The set {self.documents.name} in {self.documents.store.name} has no documents. "
            "Add some with `askgate index PATH`."
        )

    def _answer(self, text: str, previous: Ask | None, retriever: Retriever) -> Explained:
        ask = self._tidied(text, retriever)
        asks = readings(ask, previous, self.models.encoder)
        if asks[0] is ask and (known := retriever.bank.find(text) or retriever.bank.find(ask.text)):
            return Explained(_stored_reply(known, retriever), None)
        weighings = []
        for reading in asks:
            weighings.append(weigh(reading, retriever, self.models, self.decision))
            if weighings[-1].chance >= self.decision.threshold:
                break
        best = max(weighings, key=lambda weighing: weighing.chance)
        return Explained(self._reply(best, retriever), best)

    def _reply(self, weighing: Weighing, retriever: Retriever) -> Reply:
        question, chance, threshold = weighing.ask.text, round(weighing.chance, 4), self.threshold
        if weighing.candidates and chance >= threshold:
            reason = f"The chance that this is right is {chance:.2f}; {threshold:.2f} is needed."
            return _answer_reply(weighing.candidates[0].draft, retriever, chance, question, reason)
        if weighing.irrelevance > 0.5:
            reason = f"Far from all the documents: the chance that it is off topic is {weighing.irrelevance:.2f}."
            return Reply(Verdict.IRRELEVANT, confidence=chance, question=question, reason=reason)
        reason = f"On topic, but the best reply has a chance of {chance:.2f} to be right; {threshold:.2f} is needed."
        offered = suggestions(weighing, retriever)
        return Reply(Verdict.NOT_ANSWERABLE, confidence=chance, suggestions=offered, question=question, reason=reason)

    def _recalled(self, history: Sequence[str], retriever: Retriever) -> Ask | None:
        """The last question, itself completed from those before it."""
        previous = None
        for turn in [turn[:MAX_QUESTION_CHARACTERS] for turn in history[-_TURNS_REMEMBERED:] if re.search(r"\w", turn)]:
            for text in questions_in(check_question(turn)):
                previous = readings(self._tidied(text, retriever), previous, self.models.encoder)[0]
        return previous

    def _tidied(self, text: str, retriever: Retriever) -> Ask:
        return tidied(text, retriever.index.corpus.vocabulary, self.models.reranker.is_common_word)


def _stored_reply(known: Known, retriever: Retriever) -> Reply:
    corpus, form = retriever.index.corpus, form_of(known.text)
    if known.answer:
        draft = next(drafts(corpus, form, known.sentence, known.answer))
        return _answer_reply(draft, retriever, 1.0, known.text, "A generated question whose answer was read back.")
    draft = whole_section(corpus, known.sentence)
    reply = _answer_reply(draft, retriever, 1.0, known.text, "Written in the documents as a question or heading.")
    return replace(reply, polarity=_written_polarity(draft.answer) if form is Form.YES_NO else None)


def _written_polarity(answer: str) -> Literal["yes", "no"] | None:
    """Only the owner's own Yes or No, to the owner's own question, is sure enough to lead a reply."""
    opening = re.match(r"(yes|no)[.,!]", answer, re.IGNORECASE)
    return None if opening is None else "yes" if opening[1].lower() == "yes" else "no"


def _answer_reply(draft: Draft, retriever: Retriever, confidence: float, question: str, reason: str) -> Reply:
    corpus = retriever.index.corpus
    source = corpus.source(draft.key)
    return Reply(Verdict.ANSWER, draft.answer, corpus.text(draft.quote), source, None, confidence, (), question, reason)
