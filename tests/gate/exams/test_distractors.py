import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gate.exams.answers import AnswerFinder
from gate.exams.distractors import Distractors
from gate.exams.items import BLANK
from gate.models.loading import Models
from gate.settings import Settings


@pytest.fixture(scope="module")
def wrong(statement):
    encoder = Models.of(Settings()).encoder

    def find(text, *sentences):
        document = list(map(statement, sentences))
        answers = [answer for each in document for answer in AnswerFinder(document).answers(each)]
        answer = next(answer for answer in answers if answer.text == text)
        return Distractors(document, answers, encoder).find(f"{answer.before}{BLANK}{answer.after}", answer)

    return find


@given(st.integers(1, 10**7))
def test_wrong_prices_are_other_prices(wrong, price):
    choices = wrong(f"${price:,}", f"A rare atlas costs ${price:,} today.")
    assert len({*choices, f"${price:,}"}) == 4
    assert all(re.fullmatch(r"\$[1-9]\d{0,2}(,\d{3})*", choice) for choice in choices)


@pytest.mark.parametrize(
    ("answer", "form"),
    [
        ("90%", r"(\d\d?|100)%"),
        ("1 year", r"[2-9] years"),
        ("three weeks", r"[a-z]+ weeks"),
        ("31 March 1998", r"31 (January|May|July|August|October|December) 1998"),
        ("1931", r"19[23]\d"),
    ],
)
def test_wrong_figures_have_the_form_of_the_right_one(wrong, answer, form):
    choices = wrong(answer, f"The harbour lease was fixed at {answer} by vote.")
    assert len(choices) == 3 and all(re.fullmatch(form, choice) and choice != answer for choice in choices)


def test_a_name_that_the_document_also_supports_is_no_wrong_choice(wrong):
    choices = wrong(
        "Form 12",
        "Parking appeals are filed on Form 12 by the owner.",
        "Late parking appeals are filed on Form 31 by the owner.",
        *(f"{what} need Form {number}." for what, number in [("Dog tags", 7), ("Fences", 45), ("Food carts", 80)]),
    )
    assert sorted(choices) == ["Form 45", "Form 7", "Form 80"]
