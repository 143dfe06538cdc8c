"""A document set in memory, loaded again whenever the store changes."""

import threading
import time
from dataclasses import dataclass
from typing import Any

from gate.answering.corpus import Corpus
from gate.answering.question_bank import QuestionBank
from gate.answering.retrieve import Retriever, TextIndex
from gate.store.document_set import DocumentSet
from gate.store.records import Revision

# Changed text is loaded before the next answer. New questions, which arrive steadily while indexing, can wait.
_QUESTIONS_WAIT_SECONDS = 5


@dataclass(frozen=True)
class Snapshot:
    revision: Revision
    retriever: Retriever | None  # None for a set without text
    calibration: dict[str, Any] | None = None


class Snapshots:
    def __init__(self, documents: DocumentSet, device: str) -> None:
        self._documents, self._device = documents, device
        self.latest = Snapshot(Revision(), None)
        self._loaded_at = 0.0
        self._lock = threading.Lock()

    def current(self) -> Snapshot:
        with self._lock:
            revision, known = self._documents.revision(), self.latest.revision
            is_due = time.monotonic() - self._loaded_at > _QUESTIONS_WAIT_SECONDS
            if revision.text != known.text or (revision != known and is_due):
                self.latest = self._load()
                self._loaded_at = time.monotonic()
            return self.latest

    def _load(self) -> Snapshot:
        before = self.latest
        with self._documents.store.reading() as connection:
            revision = self._documents.revision_in(connection)
            if before.retriever and revision.text == before.revision.text:
                index = before.retriever.index
            elif passages := self._documents.load_passages(connection):
                index = TextIndex(Corpus(passages))
            else:
                return Snapshot(revision, None)
            bank = QuestionBank(index.corpus, self._documents.load_questions(connection))
        return Snapshot(revision, Retriever(index, bank, self._device), self._documents.calibration())
