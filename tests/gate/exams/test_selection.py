import pytest
from hypothesis import given
from hypothesis import strategies as st

from gate.exams.essays import essay_question
from gate.exams.selection import Section, sections, spread, stretches, worthy_statements
from gate.reply import Source

FACT = "Members may borrow twelve books at a time."


@pytest.mark.parametrize(
    "noise",
    [
        "The late charge follows from c = d × r for every loan.",
        "Okoro et al. measured the loan rates of public libraries.",
        "For more information on loans, ask at the front desk.",
        "Copyright 2024 Harbour Library, all rights reserved.",
        "## References\n\nThe lending habits of coastal towns in winter.",
        "## Contents\n\nBorrowing books and paying fines at the library.",
        "Example 2. Priya borrows nine books on a Monday.\n\nPriya returns three books on the Friday.",
        "- The ability to renew a loan in several ways.",
        "```\nPrint every overdue loan of the current member.\n```",
        FACT.upper(),
    ],
)
def test_equations_references_contents_boilerplate_examples_and_repeats_are_skipped(passages_of, noise):
    worthy = worthy_statements("guide.md", passages_of(f"# Loans\n\n{FACT}\n\n{noise}"))
    assert [statement.text for statement in worthy] == [FACT]


def test_each_stretch_of_a_document_gives_its_sentence_that_is_richest_in_key_terms(statement):
    texts = [
        "Visitors enjoy sunny weather outside.",
        "Overdue loans incur library fines.",
        "Library fines on overdue loans double yearly.",
        "Pigeons gather near wooden benches.",
    ]
    assert [chosen.text for chosen in spread(list(map(statement, texts)), 2)] == texts[1:3]


@given(st.integers(0, 200), st.integers(1, 200))
def test_stretches_cover_a_document_once(length, count):
    parts = stretches(length, count)
    assert [index for part in parts for index in part] == list(range(length))
    assert all(parts) and len(parts) == min(length, count)


def test_a_section_that_mostly_points_elsewhere_makes_no_essay(passages_of):
    pointer = "For the details of every such fine and each of its exceptions, see the long chapter on overdue books."
    assert not list(sections("guide.md", passages_of(f"# Late fines\n\nLate fines apply. {pointer} {pointer}")))


@pytest.mark.parametrize(
    ("title", "question"),
    [
        ("Late fines", "Describe the main points on “Late fines”."),
        ("Why are late fines charged?", "Why are late fines charged? Explain."),
        ("Are late fines charged?", None),
        ("General information", None),
        ("Parking permits", None),
    ],
)
def test_an_essay_needs_a_title_that_names_the_topic_of_its_text(title, question):
    text = "Late fines are charged so that books come back. General information is at the desk."
    assert essay_question(Section(title, text, Source("guide.md"))) == question
