import pytest

from gate import Gate
from gate.questions.candidates import answer_candidates
from gate.questions.wording import is_well_formed

SOURCE = "Express delivery costs $15 and arrives on the next working day."


@pytest.mark.parametrize(
    ("sentence", "best"),
    [
        (SOURCE, "$15"),
        ("Refunds arrive within five working days.", "five working days"),
        ("The firm was founded on 3 May 1998 in Leeds.", "3 May 1998"),
        ("The light blinks because the cable is loose.", "because the cable is loose"),
        ("Parcels are carried by Royal Mail.", "Royal Mail"),
        ("Keep the router away from microwave ovens.", "microwave ovens"),
    ],
)
def test_the_best_answer_candidate_is_what_people_ask_for(sentence, best):
    assert sentence[slice(*answer_candidates(sentence)[0])] == best


@pytest.mark.parametrize(
    ("question", "is_fit"),
    [
        ("How much does express delivery cost?", True),
        ("When does this express delivery arrive?", False),
        ("What is the express delivery of a delivery?", False),
        ("How much does express delivery of pizza cost?", False),
        ("Express delivery costs $15.", False),
    ],
)
def test_only_questions_that_stand_alone_and_invent_nothing_are_fit(question, is_fit):
    assert is_well_formed(question, SOURCE) is is_fit


def test_some_generated_questions_pass_the_read_back_check_and_some_do_not(example_store):
    bank = Gate.open(example_store).retriever().bank
    assert 15 < len(bank.generated) < len(bank.texts)
