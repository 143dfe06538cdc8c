"""Passages to questions, each checked by reading its answer back."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from gate.documents.passages import Kind, Passage, under
from gate.language.words import LEANS_BACK, spelling_key, terms
from gate.models.generator import Generator, Subject
from gate.models.reader import Query, Reader, Span
from gate.questions.candidates import answer_candidates
from gate.questions.wording import is_well_formed

_FEWEST_TERMS = 3  # in a sentence worth a question
_TERMS_FOR_A_SECOND_QUESTION = 12
# The reader's margin over "no answer" that a question needs: little where it finds the very answer that the question
# was written for, and much where it finds another.
_SAME_ANSWER_MARGIN, _OTHER_ANSWER_MARGIN = 0.0, 8.0


@dataclass(frozen=True)
class Question:
    text: str
    sentence: int  # within its passage
    answer: tuple[int, int] | None  # within the sentence; None where the check failed, so it only helps retrieval


@dataclass(frozen=True)
class _Draft:
    passage: int
    sentences: range  # what the question is about
    subject: Subject


def generate_questions(passages: Sequence[Passage], generator: Generator, reader: Reader) -> list[list[Question]]:
    drafts = [draft for index, passage in enumerate(passages) for draft in _drafts(index, passage)]
    written = generator.questions([draft.subject for draft in drafts])
    asked = {
        (draft.passage, spelling_key(text)): (draft, text[0].upper() + text[1:])
        for draft, text in zip(drafts, written, strict=True)
        if terms(text)
    }
    fit = {
        key: _query(passages[draft.passage], draft, text)
        for key, (draft, text) in asked.items()
        if is_well_formed(text, draft.subject.text)
    }
    spans = dict(zip(fit, reader.read(list(fit.values())), strict=True))
    questions: list[list[Question]] = [[] for _ in passages]
    for key, (draft, text) in asked.items():
        questions[draft.passage].append(_checked(passages[draft.passage], draft, text, spans.get(key)))
    return questions


def _drafts(index: int, passage: Passage) -> Iterator[_Draft]:
    if passage.kind is Kind.CODE:
        return
    texts = passage.sentence_texts
    for number, text in enumerate(texts):
        count = len(terms(text))
        if count < _FEWEST_TERMS or text.endswith(("?", ":")):
            continue
        if passage.kind is Kind.ROW and len(texts) == 1:
            spans = list(passage.cells[1:4])
        else:
            spans = answer_candidates(text)[: 1 + (count >= _TERMS_FOR_A_SECOND_QUESTION)]
        first = number - 1 if number and LEANS_BACK.match(text) else number
        context = under(passage.topic, " ".join(texts[first : number + 1]))
        yield from (_Draft(index, range(first, number + 1), Subject(context, text[start:end])) for start, end in spans)


def _query(passage: Passage, draft: _Draft, question: str) -> Query:
    body = passage.text[passage.sentences[draft.sentences[0]].start : passage.sentences[draft.sentences[-1]].end]
    text = under(passage.topic, body)
    return Query(question, text, len(text) - len(body))


def _checked(passage: Passage, draft: _Draft, text: str, span: Span | None) -> Question:
    unchecked = Question(text, draft.sentences[-1], None)
    if span is None:
        return unchecked
    start, end = (passage.sentences[draft.sentences[0]].start + offset for offset in (span.start, span.end))
    found = set(terms(passage.text[start:end]))
    is_new = len(found - set(terms(text))) * 2 > len(found)
    is_same = bool(found & set(terms(draft.subject.answer)))
    if not is_new or span.margin < (_SAME_ANSWER_MARGIN if is_same else _OTHER_ANSWER_MARGIN):
        return unchecked
    names = [passage.text[first:last] for first, last in passage.cells[:2] if not first <= start < last]
    if names and not set(terms(names[0])) & set(terms(text)):  # it could be about any row
        return unchecked
    number = bisect_right(passage.sentences, start, key=lambda sentence: sentence.start) - 1
    sentence = passage.sentences[number]
    if start >= sentence.end:
        return unchecked
    return Question(text, number, (start - sentence.start, min(end, sentence.end) - sentence.start))
