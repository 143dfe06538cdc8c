"""Unanswered questions, clustered by meaning. Each is embedded once, so a long log costs a listing nothing."""

import csv
import io
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

import numpy as np
from sqlalchemy import Connection, bindparam, case, delete, func, insert, select, update

from bot.reply import Outcome
from gate.models.encoder import Encoder
from gate.models.network import Floats
from gate.spreadsheets import inert
from gate.store.desk_tables import gaps, turns
from gate.store.records import pack, unpack
from gate.store.store import Store

SAME_MEANING = 0.7  # cosine to a gap's first question; chosen by eye for the default encoder, not fitted
_TURNS_A_STEP = 200
_PHRASINGS_SHOWN = 10
# The asker's own words, since a word that the documents lack may have been taken for a typo. But a follow-up that was
# completed, and so grew by more than a mended word can, says nothing alone.
_WORDING = case(
    (func.length(turns.c.question) > func.length(turns.c.message) + 3, turns.c.question), else_=turns.c.message
).label("wording")


@dataclass(frozen=True)
class Gap:
    id: int
    question: str  # its commonest phrasing
    count: int
    irrelevant: int  # how many of those were taken for off topic
    last_asked: float
    phrasings: tuple[str, ...]


class Gaps:
    def __init__(self, store: Store, set_name: str) -> None:
        self._store, self._set_name = store, set_name
        self._open = (turns.c.set_name == set_name) & turns.c.in_gap
        self._unsorted = self._open & turns.c.gap_id.is_(None)

    def unsorted(self) -> int:
        with self._store.reading() as connection:
            return connection.execute(select(func.count()).where(self._unsorted)).scalar_one()

    def sort_some(self, encoder: Encoder) -> bool:
        """Put the next refusals each into its nearest gap, or a new one. Return whether more may be waiting."""
        waiting = select(turns.c.key, _WORDING).where(self._unsorted).limit(_TURNS_A_STEP)
        with self._store.reading() as connection:
            rows = connection.execute(waiting).all()
            if not rows:
                return False
            known = connection.execute(select(gaps.c.id, gaps.c.vector).filter_by(set_name=self._set_name)).all()
        vectors = encoder.encode([row.wording for row in rows])
        leaders = unpack(b"".join(gap.vector for gap in known)).reshape(-1, vectors.shape[1])
        nearest = [_nearest([gap.id for gap in known], scores) for scores in vectors @ leaders.T]
        with self._store.writing() as connection:
            # Meanwhile a gap may have been closed, or a turn erased or sorted by another process.
            alive = set(connection.scalars(select(gaps.c.id).where(gaps.c.id.in_(filter(None, nearest)))))
            keys = set(connection.execute(waiting).scalars())
            founded: dict[int, Floats] = {}
            places = [
                {"turn": row.key, "gap": gap if gap in alive else self._among_new(connection, founded, vector)}
                for row, vector, gap in zip(rows, vectors, nearest, strict=True)
                if row.key in keys
            ]
            if places:
                placed = update(turns).where(turns.c.key == bindparam("turn")).values(gap_id=bindparam("gap"))
                connection.execute(placed, places)
        return len(rows) == _TURNS_A_STEP

    def ranked(self, count: int | None = None, *, skip: int = 0, on_topic: bool = False) -> list[Gap]:
        """Most asked first. `on_topic` leaves out gaps whose every question was taken for off topic."""
        asked, irrelevant = func.count(), func.count().filter(turns.c.verdict == Outcome.IRRELEVANT)
        last = func.max(turns.c.at)
        ranking = select(turns.c.gap_id, asked, irrelevant, last).where(self._open, turns.c.gap_id.is_not(None))
        ranking = ranking.group_by(turns.c.gap_id).order_by(asked.desc(), irrelevant, last.desc())
        if on_topic:
            ranking = ranking.having(irrelevant < asked)
        with self._store.reading() as connection:
            rows = connection.execute(ranking.offset(skip).limit(count)).all()
            wordings = select(turns.c.gap_id, _WORDING).where(self._open)
            if count is not None:
                wordings = wordings.where(turns.c.gap_id.in_([row.gap_id for row in rows]))
            wordings = wordings.group_by(turns.c.gap_id, _WORDING).order_by(asked.desc(), func.min(turns.c.id))
            phrasings: dict[int, list[str]] = {}
            for gap, question in connection.execute(wordings):
                phrasings.setdefault(gap, []).append(question)
        return [
            Gap(gap, phrasings[gap][0], times, off_topic, at, tuple(phrasings[gap][:_PHRASINGS_SHOWN]))
            for gap, times, off_topic, at in rows
        ]

    def close(self, gap: int) -> bool:
        """Take a gap off the list. If its question is refused again, it begins a new one."""
        with self._store.writing() as connection:
            connection.execute(update(turns).where(self._open, turns.c.gap_id == gap).values(in_gap=False, gap_id=None))
            return connection.execute(delete(gaps).filter_by(id=gap, set_name=self._set_name)).rowcount > 0

    def _among_new(self, connection: Connection, founded: dict[int, Floats], vector: Floats) -> int:
        if gap := _nearest(list(founded), np.array([leader @ vector for leader in founded.values()])):
            return gap
        added = insert(gaps).values(set_name=self._set_name, vector=pack(vector)).returning(gaps.c.id)
        new: int = connection.execute(added).scalar_one()
        founded[new] = vector
        return new


def as_csv(ranked: Sequence[Gap]) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["count", "question", "off_topic", "last_asked", "other_phrasings"])
    for gap in ranked:
        when = f"{datetime.fromtimestamp(gap.last_asked, UTC):%Y-%m-%dT%H:%M:%SZ}"
        writer.writerow([gap.count, inert(gap.question), gap.irrelevant, when, inert(" | ".join(gap.phrasings[1:]))])
    return text.getvalue()


def _nearest(ids: Sequence[int], similarities: Floats) -> int | None:
    return ids[int(similarities.argmax())] if ids and similarities.max() >= SAME_MEANING else None
