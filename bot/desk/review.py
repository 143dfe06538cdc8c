"""The review queue: a random sample of real questions, marked by the help desk, and the labels that result."""

from collections.abc import Iterator
from enum import StrEnum
from typing import Any

from sqlalchemy import func, select, update

from actions.answer import HISTORY_LENGTH
from bot.desk.turns import TURN_COLUMNS, Turn, TurnLog, questions_asked
from gate.errors import AskgateError
from gate.reply import Verdict
from gate.store.desk_tables import turns
from gate.store.store import Store

_TURNS_SEARCHED = 10  # for the questions that came before


class Mark(StrEnum):
    RIGHT = "right"
    WRONG = "wrong"
    UNSURE = "unsure"  # leaves the queue, and yields no label


class ReviewQueue:
    def __init__(self, store: Store, set_name: str) -> None:
        self._store = store
        self._questions = (turns.c.set_name == set_name) & turns.c.verdict.in_(list(Verdict))

    def deal(self, count: int) -> list[Turn]:
        """Keys are random, so the first unmarked turns in key order are a uniform sample, and a reload redraws none."""
        query = select(*TURN_COLUMNS).where(turns.c.mark.is_(None), self._questions).order_by(turns.c.key)
        with self._store.reading() as connection:
            return [Turn(*row) for row in connection.execute(query.limit(count))]

    def counts(self) -> dict[str, int]:
        query = select(turns.c.mark, func.count()).where(self._questions).group_by(turns.c.mark)
        with self._store.reading() as connection:
            found = {mark or "waiting": count for mark, count in connection.execute(query)}
        return dict.fromkeys([*Mark, "waiting"], 0) | found

    def mark(self, key: str, mark: Mark | None, expect: Verdict | None = None, answer: str = "") -> bool:
        """Whether the turn was found. A wrong reply needs the right `answer`, or the refusal to `expect`."""
        with self._store.writing() as connection:
            turn = connection.execute(select(turns).where(turns.c.key == key, self._questions)).first()
            if turn is None:
                return False
            if mark is Mark.RIGHT:
                expect, answer = Verdict(turn.verdict), turn.answer or ""
            elif mark is Mark.WRONG:
                expect = Verdict.ANSWER if answer else expect or Verdict.NOT_ANSWERABLE
                if not answer and expect in (Verdict.ANSWER, turn.verdict):
                    raise AskgateError("Give the right answer, as the documents word it.")
            else:
                expect, answer = None, ""
            marked = {"mark": mark, "expect": expect, "right_answer": answer or None}
            connection.execute(update(turns).where(turns.c.key == key).values(marked))
        return True

    def history(self, conversation: str, before: float) -> list[str]:
        earlier = TurnLog(self._store).latest(conversation, _TURNS_SEARCHED, before=before)
        return questions_asked(earlier)[-HISTORY_LENGTH:]

    def labels(self) -> Iterator[dict[str, Any]]:
        """The records that `askgate evaluate` and `askgate calibrate` read."""
        query = select(turns).where(turns.c.mark.in_([Mark.RIGHT, Mark.WRONG]), self._questions)
        with self._store.reading() as connection:
            rows = connection.execute(query).all()
        for row in rows:
            yield {
                "id": row.key,
                "question": row.message,
                "history": self.history(row.conversation, row.at),
                "expect": row.expect,
                "answers": [row.right_answer] if row.right_answer else [],
                "wrong": [row.reply] if (row.mark, row.verdict) == (Mark.WRONG, Verdict.ANSWER) else [],
            }
