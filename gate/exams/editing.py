"""A person's change to a question."""

import re
from dataclasses import dataclass, replace

from gate.exams.items import BLANK, Difficulty, ExamError, Item, Kind
from gate.language.words import spelling_key

_LONGEST_QUESTION = 1000  # characters; also of a choice
_LONGEST_ANSWER = 5000
_MOST_DISTRACTORS = 5
_SET_BY_HAND = "set in review"


@dataclass(frozen=True)
class Edit:
    question: str
    answer: str
    difficulty: Difficulty
    distractors: tuple[str, ...] = ()

    def applied_to(self, item: Item) -> Item:
        """The kind follows the wording: wrong choices make it multiple choice, and underscores a blank."""
        question = re.sub(r"_{3,}", BLANK, _line(self.question))
        distractors = tuple(filter(None, map(_line, self.distractors)))
        kind = Kind.BLANK if BLANK in question else Kind.ESSAY if item.kind is Kind.ESSAY else Kind.SHORT
        kind = Kind.CHOICE if distractors else kind
        answer = ("\n" if kind is Kind.ESSAY else " ").join(filter(None, map(_line, self.answer.splitlines())))
        if not question or not answer:
            raise ExamError("A question needs its wording and its answer.")
        if max(map(len, (question, *distractors))) > _LONGEST_QUESTION or len(answer) > _LONGEST_ANSWER:
            raise ExamError(
                f"A question or a choice may have {_LONGEST_QUESTION:,} characters, and an answer {_LONGEST_ANSWER:,}."
            )
        if question.count(BLANK) > 1:
            raise ExamError("A question may have only one blank.")
        if len(distractors) > _MOST_DISTRACTORS:
            raise ExamError(f"A question may have at most {_MOST_DISTRACTORS} wrong choices.")
        if len({spelling_key(choice) for choice in (answer, *distractors)}) <= len(distractors):
            raise ExamError("The answer and the wrong choices must all differ.")
        return replace(
            item,
            kind=kind,
            question=question,
            answer=answer,
            distractors=distractors,
            difficulty=self.difficulty,
            signals=item.signals if self.difficulty is item.difficulty else (_SET_BY_HAND,),
            edited=True,
        )


def _line(text: str) -> str:
    return " ".join(re.sub(r"[\x00-\x1f\x7f\ud800-\udfff]", " ", text).split())
