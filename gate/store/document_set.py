"""One named set of documents in a store. No query here reaches another set."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import asdict, fields
from typing import Any

from sqlalchemy import Column, Connection, Row, delete, exists, func, insert, select, update

from gate.documents.passages import Kind, Passage, Sentence
from gate.errors import StoreError
from gate.models.network import Floats
from gate.questions.generation import Question
from gate.store.records import DocumentRecord, Progress, Revision, StoredPassage, StoredQuestion, pack, unpack
from gate.store.store import Store
from gate.store.tables import contents, documents, passages, questions, sets

_SHORTEST_REPEAT = 100  # characters; shorter text takes its meaning from its heading
_DOCUMENT_COLUMNS = [documents.c[field.name] for field in fields(DocumentRecord)]


class DocumentSet:
    def __init__(self, store: Store, name: str, encoder: str) -> None:
        self.store, self.name, self.encoder = store, name, encoder
        self._revision = select(sets).where(sets.c.name == name)
        self._own_documents = documents.c.set_name == name
        self._own_contents = contents.c.set_name == name
        self._in_use = exists().where(passages.c.content_id == contents.c.id).correlate(contents)

    def revision(self) -> Revision:
        """Also the check that the set's vectors are this encoder's."""
        with self.store.reading() as connection:
            return self.revision_in(connection)

    def documents(self) -> dict[str, DocumentRecord]:
        with self.store.reading() as connection:
            return {record.origin: record for record in self._documents(connection).values()}

    def put(
        self, record: DocumentRecord, parts: Sequence[Passage], embed: Callable[[list[Passage]], list[Floats]]
    ) -> None:
        """Add or replace a document in one transaction, embedding only the text that the set does not hold yet."""
        distinct = {passage.key: passage for passage in parts}
        vectors: dict[str, Floats] = {}
        while True:  # embedding holds no lock, so another indexer may drop a content meanwhile
            with self.store.writing() as connection:
                known = self._content_ids(connection, list(distinct))
                missing = [key for key in distinct if key not in known and key not in vectors]
                if not missing:
                    self._write(connection, record, parts, known, vectors)
                    return
            vectors |= zip(missing, embed([distinct[key] for key in missing]), strict=True)

    def remove(self, origins: Collection[str]) -> None:
        if not origins:
            return
        with self.store.writing() as connection:
            for origin in origins:
                connection.execute(delete(documents).where(self._own_documents, documents.c.origin == origin))
            self._raise(connection, sets.c.text_revision)

    def drop_unused(self) -> None:
        """Forget text that no document holds any more. It waits for the end of a sync, in case it only moved."""
        with self.store.writing() as connection:
            connection.execute(delete(contents).where(self._own_contents, ~self._in_use))

    def pending(self, generator: str, limit: int) -> list[Passage]:
        """Distinct passages that have no questions from this generator."""
        waiting = select(contents.c.id).where(self._own_contents, contents.c.generator.is_distinct_from(generator))
        batch = waiting.where(self._in_use).order_by(contents.c.id).limit(limit)
        with self.store.reading() as connection:
            rows = connection.execute(select(passages).where(passages.c.content_id.in_(batch)))
            return [_passage(row) for row in {row.content_id: row for row in rows}.values()]

    def repeats(self) -> set[str]:
        """The keys of long passages whose text their document already holds under another heading."""
        firsts = select(func.min(passages.c.content_id)).group_by(passages.c.document_id, passages.c.text)
        is_long = func.length(passages.c.text) >= _SHORTEST_REPEAT
        query = select(contents.c.key).join(passages).where(self._own_contents, is_long, contents.c.id.not_in(firsts))
        with self.store.reading() as connection:
            return set(connection.scalars(query))

    def put_questions(self, generator: str, written: Mapping[str, Sequence[tuple[Question, Floats]]]) -> None:
        """Replace the questions of each passage, given by its key. Text that has gone meanwhile is passed over."""
        with self.store.writing() as connection:
            ids = self._content_ids(connection, list(written))
            connection.execute(delete(questions).where(questions.c.content_id.in_(ids.values()), ~questions.c.hidden))
            hidden = set(connection.scalars(select(questions.c.text).where(questions.c.content_id.in_(ids.values()))))
            rows = [
                {"content_id": content_id, "text": question.text, "sentence": question.sentence, "vector": pack(vector)}
                | dict(zip(("answer_start", "answer_end"), question.answer or (None, None), strict=True))
                for key, content_id in ids.items()
                for question, vector in written[key]
                if question.text not in hidden
            ]
            if rows:
                connection.execute(insert(questions), rows)
            connection.execute(update(contents).where(contents.c.id.in_(ids.values())).values(generator=generator))
            self._raise(connection, sets.c.question_revision)

    def progress(self, generator: str) -> Progress:
        counts = select(func.count().filter(contents.c.generator == generator), func.count())
        with self.store.reading() as connection:
            return Progress(*connection.execute(counts.where(self._own_contents, self._in_use)).one())

    def load_passages(self, connection: Connection) -> list[StoredPassage]:
        """In reading order."""
        records = self._documents(connection)
        query = select(passages, contents.c.vectors).join(contents).join(documents).where(self._own_documents)
        return [
            StoredPassage(
                records[row.document_id],
                _passage(row),
                row.content_id,
                unpack(row.vectors).reshape(len(row.sentences) + 2, -1),
            )
            for row in connection.execute(query.order_by(documents.c.name, documents.c.origin, passages.c.position))
        ]

    def load_questions(self, connection: Connection) -> list[StoredQuestion]:
        query = select(questions).join(contents).where(self._own_contents, self._in_use, ~questions.c.hidden)
        return [
            StoredQuestion(
                row.content_id,
                Question(row.text, row.sentence, (row.answer_start, row.answer_end) if row.answer_end else None),
                unpack(row.vector),
            )
            for row in connection.execute(query.order_by(questions.c.id))
        ]

    def calibration(self) -> dict[str, Any] | None:
        with self.store.reading() as connection:
            stored: dict[str, Any] | None = connection.scalar(
                select(sets.c.calibration).where(sets.c.name == self.name)
            )
        return stored

    def put_calibration(self, calibration: dict[str, Any] | None) -> None:
        with self.store.writing() as connection:
            connection.execute(update(sets).where(sets.c.name == self.name).values(calibration=calibration))
            self._raise(connection, sets.c.question_revision)

    def revision_in(self, connection: Connection) -> Revision:
        row = connection.execute(self._revision).first()
        if row is None:
            return Revision()
        if row.encoder != self.encoder:
            raise StoreError(
                f"The set {self.name} in {self.store.name} was built with the encoder {row.encoder}, not "
                f"{self.encoder}. Name that encoder in the settings, or index into another set or store."
            )
        return Revision(row.text_revision, row.question_revision)

    def _write(
        self,
        connection: Connection,
        record: DocumentRecord,
        parts: Sequence[Passage],
        ids: dict[str, int],
        vectors: Mapping[str, Floats],
    ) -> None:
        if self.revision_in(connection) == Revision():
            connection.execute(insert(sets).values(name=self.name, encoder=self.encoder))
        new = [key for key in vectors if key not in ids]
        if new:
            rows = [{"set_name": self.name, "key": key, "vectors": pack(vectors[key])} for key in new]
            connection.execute(insert(contents), rows)
            ids = ids | self._content_ids(connection, new)
        connection.execute(delete(documents).where(self._own_documents, documents.c.origin == record.origin))
        added = insert(documents).values(set_name=self.name, **asdict(record)).returning(documents.c.id)
        document_id = connection.scalar(added)
        if parts:
            placed = [
                {field.name: getattr(passage, field.name) for field in fields(Passage)}
                | {"document_id": document_id, "position": position, "content_id": ids[passage.key]}
                for position, passage in enumerate(parts)
            ]
            connection.execute(insert(passages), placed)
        self._raise(connection, sets.c.text_revision)

    def _documents(self, connection: Connection) -> dict[int, DocumentRecord]:
        rows = connection.execute(select(documents.c.id, *_DOCUMENT_COLUMNS).where(self._own_documents))
        return {
            row.id: DocumentRecord(row.origin, row.root, row.name, row.url, row.digest, tuple(row.warnings))
            for row in rows
        }

    def _content_ids(self, connection: Connection, keys: list[str]) -> dict[str, int]:
        query = select(contents.c.key, contents.c.id).where(self._own_contents)
        batches = (keys[start : start + 500] for start in range(0, len(keys), 500))
        return {
            row.key: row.id for batch in batches for row in connection.execute(query.where(contents.c.key.in_(batch)))
        }

    def _raise(self, connection: Connection, revision: Column[int]) -> None:
        connection.execute(update(sets).where(sets.c.name == self.name).values({revision: revision + 1}))


def _passage(row: Row[Any]) -> Passage:
    return Passage(
        Kind(row.kind),
        row.text,
        tuple(Sentence(*sentence) for sentence in row.sentences),
        tuple((start, end) for start, end in row.cells),
        row.section,
        tuple(row.headings),
        row.anchor,
        row.under_question,
    )
