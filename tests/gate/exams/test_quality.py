import pytest

from gate.exams.answers import AnswerType
from gate.exams.difficulty import graded
from gate.exams.items import Difficulty, Kind
from gate.exams.quality import gives_away, is_duplicate, is_fit, makes_a_blank, stands_alone, without_connective


@pytest.mark.parametrize(
    ("sentence", "answer", "type"),
    [
        ("The library opened on 4 May 1931 beside the quay.", "4 May 1931", AnswerType.DATE),
        ("A lost card costs $6.", "$6", AnswerType.NUMBER),
        ("A hold is a request for a book that is on loan.", "hold", AnswerType.TERM),
        ("The building was designed by Ines Varga in a hurry.", "Ines Varga", AnswerType.NAME),
        ("If you lose your card, tell the front desk at once.", "tell the front desk at once", AnswerType.CONSEQUENCE),
    ],
)
def test_answers_are_found_with_their_type(answers_of, sentence, answer, type):
    assert answers_of(sentence)[answer].type is type


@pytest.mark.parametrize(
    ("sentence", "part"),
    [
        ("Repairs take five to ten years at most.", "ten years"),
        ("Saudi Arabia raised its output sharply.", "Arabia"),
        ("Eight in 10 members renew online.", "10 members"),
        ("Sales fell after the 1973 crisis.", "1973 crisis"),
        ("Lunch is served until 13:45 daily.", "45"),
    ],
)
def test_part_of_a_name_or_a_range_is_no_answer(answers_of, sentence, part):
    assert part not in answers_of(sentence)


@pytest.mark.parametrize(
    "text", ["When was he born?", "What does the passage say of fines?", "How much does it cost?", "This fee is $5."]
)
def test_a_text_that_leans_on_its_neighbours_does_not_stand_alone(text):
    assert not stands_alone(text)


def test_a_sentence_stands_alone_once_its_connective_is_gone():
    assert stands_alone(bare := without_connective("However, fines also apply to maps."))
    assert bare == "Fines apply to maps."


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("What card does a library card holder show?", "library card"),
        ("How long is the 30-day trial?", "30 days"),
        ("The _____ (ILL) brings books from elsewhere.", "Inter Library Loan"),
        ("An inter library loan (_____) takes a week.", "ILL"),
    ],
)
def test_a_question_must_not_hold_its_answer(question, answer):
    assert gives_away(question, answer)


@pytest.mark.parametrize(
    ("question", "fits"),
    [
        ("Where are rare maps stored?", True),
        ("What are rare maps stored in?", True),
        ("What are rare maps stored?", False),
        ("Where are rare maps not stored?", False),
        ("Where are rare coins stored?", False),
        ("Where are they stored?", False),
    ],
)
def test_a_question_must_be_its_sentence_turned_round(answers_of, question, fits):
    assert is_fit(question, answers_of("Rare maps are stored in the basement vault.")["basement vault"]) is fits


def test_a_figure_is_asked_for_in_its_own_unit(answers_of):
    answer = answers_of("A replacement library card costs $6.")["$6"]
    assert is_fit("How much does a replacement library card cost?", answer)
    assert not is_fit("How long does a replacement library card cost?", answer)


def test_a_blank_has_one_right_filling(answers_of):
    sole = answers_of("Overdue library fines must be paid through Harbourpay before new loans begin.")
    example = answers_of("Overdue library fines must be paid through services such as Harbourpay before loans begin.")
    assert makes_a_blank(sole["Harbourpay"]) and not makes_a_blank(example["Harbourpay"])


def test_a_rewording_is_a_duplicate_but_another_fact_with_the_same_figure_is_not(item):
    known = [item("How much does a lost card cost?", "$6")]
    assert is_duplicate(item("What is the cost of a lost card?", "$6"), known)
    assert not is_duplicate(item("How much is the fine for a torn map?", "$6"), known)


def test_difficulty_follows_the_signals_that_it_states(item):
    easy = graded(item("How much is a card?", "$6", Kind.CHOICE), mentions=1)
    medium = graded(item("How much is a card?", "$6"), mentions=1)
    hard = graded(item("Why are maps kept dark?", "because light fades the old inks"), mentions=1)
    assert [each.difficulty for each in (easy, medium, hard)] == list(Difficulty)
    assert hard.signals == ("recalled, not recognised", "long answer", "asks why or how")
