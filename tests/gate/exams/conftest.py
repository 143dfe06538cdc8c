import pytest

from gate.documents.reading import read_document
from gate.documents.splitting import split
from gate.exams.answers import AnswerFinder
from gate.exams.items import Difficulty, Item, Kind
from gate.exams.selection import Statement
from gate.reply import Source


@pytest.fixture(scope="session")
def passages_of():
    return lambda markdown: split(read_document("guide.md", markdown.encode()))


@pytest.fixture(scope="session")
def statement():
    return lambda text: Statement(text, "", text, Source("guide.md"))


@pytest.fixture(scope="session")
def answers_of(statement):
    """The answers of a sentence, by their text."""

    def find(text):
        return {answer.text: answer for answer in AnswerFinder([statement(text)]).answers(statement(text))}

    return find


@pytest.fixture(scope="session")
def item():
    def make(question, answer, kind=Kind.SHORT, difficulty=Difficulty.EASY, distractors=(), quote=None):
        source = Source("guide.pdf", "Fees", 3)
        return Item(kind, question, answer, quote or f"{question} {answer}", source, distractors, difficulty)

    return make
