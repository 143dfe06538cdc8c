from collections import Counter
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gate.exams.assembly import Plan, assemble, repeats_notice
from gate.exams.clashes import clashes
from gate.exams.items import Difficulty, ExamError, Kind

EASY, MEDIUM, HARD = Difficulty


@pytest.fixture(scope="module")
def bank(item):
    """Six questions of each kind and difficulty."""
    return [
        item(f"Ask q{n}x?", f"a{n}x", kind, level, (f"b{n}x", f"c{n}x") * (kind is Kind.CHOICE))
        for n, (kind, level, _) in enumerate(product(Kind, Difficulty, range(6)))
    ]


def questions(version):
    return [entry.item for entry in version.entries]


@settings(max_examples=20)
@given(st.tuples(*[st.integers(1, 4)] * 3), st.integers(0, 2), st.integers())
def test_versions_have_the_counts_asked_for_and_are_equally_hard(bank, levels, essays, seed):
    plan = Plan(dict(zip(Difficulty, levels, strict=True)), {Kind.ESSAY: essays}, 3, seed)
    papers = [questions(version) for version in assemble(bank, plan)]
    cells = [Counter((item.kind, item.difficulty) for item in paper) for paper in papers]
    assert cells[0] == cells[1] == cells[2]
    assert Counter(item.difficulty for item in papers[0]) == plan.difficulties
    assert sum(item.kind is Kind.ESSAY for item in papers[0]) == essays
    assert set(papers[0]) != set(papers[1])


def test_a_seed_repeats_exactly_whatever_the_order_of_the_bank(bank):
    plan = Plan({EASY: 4, HARD: 3}, versions=2, seed=7)
    assert assemble(bank, plan) == assemble(bank[::-1], plan) != assemble(bank, Plan({EASY: 4, HARD: 3}, {}, 2, 8))


def test_versions_share_questions_only_when_they_must_and_then_say_so(bank):
    assert not repeats_notice(assemble(bank, Plan({EASY: 3}, {Kind.SHORT: 3}, 2)))
    assert "share 2 question" in repeats_notice(assemble(bank, Plan({EASY: 4}, {Kind.SHORT: 4}, 2)))


def test_no_question_shares_a_paper_with_one_that_shows_its_answer(item):
    tells_both = item("Who chairs the Harbour Board in Port Ellen?", "Ines Varga")
    others = [item("Which body runs the quay?", "the Harbour Board"), item("Where is the quay?", "Port Ellen")]
    for seed in range(5):
        assert set(questions(assemble([tells_both, *others], Plan({EASY: 2}, seed=seed))[0])) == set(others)
    with pytest.raises(ExamError, match=r"only 2 of the 3 .*1 more would give away"):
        assemble([tells_both, *others], Plan({EASY: 3}))


def test_choices_and_lines_of_an_essay_give_answers_away_too(item):
    line = "A lost card costs $6."
    essay = item("Describe cards.", f"Cards are free. {line}", Kind.ESSAY, quote=f"Cards are free. {line}")
    choice = item("How much is a map?", "$9", Kind.CHOICE, distractors=("$6", "$2"))
    assert clashes([essay, item("A lost card costs _____.", "$6", Kind.BLANK, quote=line), choice]) == [(0, 1), (1, 2)]


def test_too_few_questions_get_a_message_that_says_how_many_there_are(bank):
    with pytest.raises(ExamError, match=r"only 24 of the 30 .* 72 questions \(24 easy, 24 medium, 24 hard; 18 multi"):
        assemble(bank, Plan({HARD: 30}))
    with pytest.raises(ExamError, match="has 0 questions"):
        assemble([], Plan({HARD: 1}))


def test_identical_versions_are_refused(item):
    with pytest.raises(ExamError, match="only 1 different"):
        assemble([item("Where is the quay?", "Port Ellen")], Plan({EASY: 1}, versions=2))


@pytest.mark.parametrize(
    "plan",
    [
        {},
        {"difficulties": {EASY: 3, HARD: -1}},
        {"difficulties": {EASY: 10**30}},
        {"difficulties": {EASY: 1}, "kinds": {Kind.ESSAY: 2}},
        {"difficulties": {EASY: 1}, "versions": 27},
    ],
)
def test_an_impossible_plan_is_refused(plan):
    with pytest.raises(ExamError):
        Plan(**plan)
