import shutil
from dataclasses import replace

import pytest

from gate.errors import EmptySetError, ModelError
from gate.exams.bank import Bank
from gate.exams.editing import Edit
from gate.exams.items import Difficulty, ExamError, Kind, Status
from gate.exams.quality import gives_away, stands_alone
from gate.exams.settings import ExamSettings
from gate.indexing.indexer import Indexer

GUIDE = """# Harbour Library

## Library cards

A replacement library card costs $6. If you lose your library card, report the loss to the front desk.
He was pleased with the card for 3 days.

## Late fines

Late fines are charges that the library adds to an account when a book comes back after its due date.
Borrowing stops when unpaid late fines reach $25. Overdue books are declared lost after 45 days on loan.

## Rare maps

Rare maps are kept in the dark because daylight fades old ink.
The map collection was founded by Ines Varga with money from local ship owners.
"""


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bank")
    (folder / "guide.md").write_text(GUIDE)
    settings = ExamSettings(store=str(folder / "askgate.db"))
    indexer = Indexer.open(settings)
    indexer.sync([folder / "guide.md"])
    Bank.open(settings).build()
    with indexer.documents.store.engine.raw_connection() as connection:
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    return folder


@pytest.fixture
def bank(built, tmp_path):
    return Bank.open(ExamSettings(store=str(shutil.copy(built / "askgate.db", tmp_path))))


@pytest.fixture
def reindex(built, bank):
    def run(text):
        (built / "guide.md").write_text(text)
        Indexer.open(bank.settings).sync([built / "guide.md"])

    return run


def about(bank, words, statuses=(Status.READY,)):
    return [item for item in bank.items(statuses=statuses) if words in item.quote and item.kind is not Kind.ESSAY]


def test_a_document_gives_questions_of_several_kinds_that_stand_alone_and_rest_on_its_text(bank):
    items = bank.items()
    assert len(items) >= 6 and {Kind.SHORT, Kind.CHOICE, Kind.ESSAY} <= {item.kind for item in items}
    for item in items:
        assert item.answer in item.quote in GUIDE.replace(".\n", ". ") and item.source.document == "guide.md"
        assert stands_alone(item.question)
        assert item.kind is Kind.ESSAY or not gives_away(item.question, item.answer)
    assert about(bank, "daylight")[0].question.startswith("Why")
    assert not about(bank, "He was pleased")


def test_a_second_build_has_nothing_to_do(bank):
    before, reports = bank.items(), []
    bank.build(report=reports.append)
    assert reports == [(0, 0)] and bank.items() == before


def test_edits_and_drops_survive_reindexing_even_when_their_text_moves(bank, reindex):
    bank.edit(about(bank, "$6")[0].id, Edit("नए कार्ड का शुल्क ___ है।", "$6", Difficulty.HARD))
    bank.set_dropped(about(bank, "daylight")[0].id, True)
    reindex(GUIDE.replace("## Library cards\n\n", "## Cards\n\nWelcome. "))
    bank.build()
    [edited] = about(bank, "$6")
    assert (edited.question, edited.kind, edited.difficulty) == ("नए कार्ड का शुल्क _____ है।", Kind.BLANK, "hard")
    assert edited.source.heading == "Cards"
    assert not about(bank, "daylight")
    bank.set_dropped(about(bank, "daylight", [Status.DROPPED])[0].id, False)
    assert about(bank, "daylight")


def test_writing_again_replaces_only_what_nobody_has_touched(bank):
    kept, *others = bank.items()
    bank.edit(kept.id, Edit(kept.question, "six dollars", kept.difficulty))
    bank.forget()
    assert [item.answer for item in bank.items()] == ["six dollars"]
    bank.build()
    assert [item.quote for item in bank.items()[1:]] == [item.quote for item in others]


def test_a_changed_fact_leaves_the_bank_and_an_edit_of_it_waits_for_review(bank, reindex):
    [old] = about(bank, "$6")
    bank.edit(old.id, edit := Edit("What does a new card cost?", "$6", old.difficulty))
    reindex(GUIDE.replace("$6", "$8").replace("daylight", "sunlight"))
    assert not about(bank, "$6") and not about(bank, "daylight")
    bank.build()
    assert about(bank, "$8")[0].answer == "$8"
    assert [item.id for item in bank.items(statuses=[Status.OUTDATED])] == [old.id]
    bank.edit(old.id, replace(edit, answer="$8"))
    assert (bank.items()[-1].id, bank.items()[-1].quote) == (old.id, "")


@pytest.mark.parametrize(
    ("question", "answer", "distractors"),
    [(" ", "a", ()), ("Q?", "\x00", ()), ("___ or ___", "a", ()), ("Q?", "Yes", ("yes",)), ("Q" * 1001, "a", ())],
)
def test_a_bad_edit_changes_nothing(bank, question, answer, distractors):
    before = bank.items()
    with pytest.raises(ExamError):
        bank.edit(before[0].id, Edit(question, answer, Difficulty.EASY, distractors))
    assert bank.items() == before


def test_one_set_reaches_no_question_of_another(bank):
    other = Bank.open(bank.settings.model_copy(update={"set": "staff"}))
    assert other.items() == []
    with pytest.raises(ExamError, match="no question"):
        other.set_dropped(bank.items()[0].id, True)
    with pytest.raises(EmptySetError):
        other.build()


def test_a_bank_generator_that_cannot_be_loaded_costs_no_questions(bank, tmp_path):
    (folder := tmp_path / "model").mkdir()
    before = bank.items()
    with pytest.raises(ModelError):
        Bank.open(bank.settings.model_copy(update={"bank_generator": str(folder), "cache": tmp_path})).build()
    assert bank.items() == before
