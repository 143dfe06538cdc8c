"""Sentences to questions and blanks, each checked by reading its answer back."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from gate.documents.passages import under
from gate.exams.answers import Answer, AnswerType, ends_phrase
from gate.exams.items import BLANK
from gate.exams.quality import gives_away, is_fit, makes_a_blank, without_connective
from gate.exams.restating import can_be_asked_for
from gate.language.words import WORD, terms
from gate.models.generator import Generator, Subject
from gate.models.reader import Query, Reader

BEAMS = 6
_ANSWERS_TRIED = 3  # for one sentence
_QUESTION_MARGIN = 5.0  # over "no answer"
_LONGEST_ANSWER = 28  # words


@dataclass(frozen=True)
class Draft:
    question: str
    answer: Answer  # as it was offered to the generator
    found: str  # as the reader found it back, which may be more complete

    @property
    def is_blank(self) -> bool:
        return BLANK in self.question


def write_drafts(sentences: Sequence[Sequence[Answer]], generator: Generator, reader: Reader) -> list[Draft]:
    """At most one draft for each sentence, given as its answers: a question if one passes, else a blank."""
    drafts: dict[int, Draft] = {}
    askable = [list(filter(can_be_asked_for, answers)) for answers in sentences]
    for attempt in range(_ANSWERS_TRIED):
        waiting = _waiting(askable, attempt, drafts)
        subjects = [Subject(answer.statement.text, answer.text) for answer in waiting.values()]
        asked = {}
        for (index, answer), wordings in zip(waiting.items(), generator.wordings(subjects, BEAMS), strict=True):
            if fit := [wording for wording in wordings if is_fit(wording, answer)]:
                fullest = max(fit, key=lambda wording: len(terms(wording)))
                asked[index] = Draft(_cased(fullest, answer.statement.text), answer, answer.text)
        drafts |= _read_back(asked, reader)
    blankable = [list(filter(makes_a_blank, answers)) for answers in sentences]
    for attempt in range(_ANSWERS_TRIED):
        blanks = {
            index: Draft(without_connective(f"{answer.before}{BLANK}{answer.after}"), answer, answer.text)
            for index, answer in _waiting(blankable, attempt, drafts).items()
        }
        drafts |= _read_back(blanks, reader)
    return [drafts[index] for index in sorted(drafts)]


def _waiting(sentences: list[list[Answer]], attempt: int, drafts: dict[int, Draft]) -> dict[int, Answer]:
    return {index: own[attempt] for index, own in enumerate(sentences) if index not in drafts and own[attempt:]}


def _read_back(drafts: dict[int, Draft], reader: Reader) -> dict[int, Draft]:
    """The reader gets the whole passage, so a question that fits another of its sentences as well is lost here."""
    queries = []
    for draft in drafts.values():
        statement = draft.answer.statement
        text = under(statement.topic, statement.passage)
        question = f"{draft.question.replace(BLANK, 'what').rstrip('.?')}?"
        queries.append(Query(question, text, len(text) - len(statement.passage)))
    passed = {}
    for (index, draft), span in zip(drafts.items(), reader.read(queries), strict=True):
        answer = draft.answer
        offset = answer.statement.passage.index(answer.statement.text)
        found = replace(answer, start=span.start - offset, end=span.end - offset)
        if found.start < 0 or found.end > len(answer.statement.text) or not _agree(found, answer):
            continue
        if draft.is_blank:  # the reader was trained on questions, so its margin says little of a sentence with a gap
            passed[index] = draft
        elif span.margin >= _QUESTION_MARGIN:
            whole = replace(answer, start=min(found.start, answer.start), end=max(found.end, answer.end))
            if _is_complete(whole) and not gives_away(draft.question, whole.text):
                passed[index] = replace(draft, found=whole.text)
    return passed


def _agree(found: Answer, meant: Answer) -> bool:
    """The reader may add to the answer, or leave out up to two thirds of it, as it does with long ones."""
    own = set(terms(meant.text))
    return found.start < meant.end and meant.start < found.end and 3 * len(own & set(terms(found.text))) >= len(own)


def _is_complete(answer: Answer) -> bool:
    return (
        len(answer.text.split()) <= _LONGEST_ANSWER
        and answer.text.count("(") == answer.text.count(")")
        and (answer.type in (AnswerType.NUMBER, AnswerType.NAME, AnswerType.TERM) or ends_phrase(answer.after))
    )


def _cased(question: str, sentence: str) -> str:
    """The generator often writes names in lower case."""
    spellings = {word.lower(): word for word in sorted(WORD.findall(sentence)[1:])}
    cased = WORD.sub(lambda word: spellings.get(word[0], word[0]), question)
    return cased[0].upper() + cased[1:]
