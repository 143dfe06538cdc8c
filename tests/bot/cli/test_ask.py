import json

import pytest
from click.testing import CliRunner

from bot.cli import main

QUESTION = "How much does express delivery cost?"


@pytest.fixture
def ask(example_store):
    store = ["--store", str(example_store)]
    return lambda *words: CliRunner().invoke(main, ["ask", *words, *store], catch_exceptions=False)


def test_an_answer_comes_with_its_quote_and_source(ask):
    reply = json.loads(ask(QUESTION, "--json").stdout)
    assert (reply["verdict"], reply["answer"]) == ("answer", "$15")
    assert f"> {reply['quote']}\nSource: delivery-and-contact.txt" in ask(QUESTION).stdout


def test_explain_shows_questions_candidates_and_signals(ask):
    shown = ask("whats the price for express shipping", "--explain").stdout
    assert all(part in shown for part in ("Nearest generated questions", "Candidates", "rerank="))


def test_a_batch_gets_a_line_for_each_question_even_a_bad_one(ask, tmp_path):
    lines = [
        {"id": "a", "question": QUESTION},
        {"id": 2, "question": " "},
        {"id": "c", "question": "and standard?", "history": [QUESTION]},
    ]
    (tmp_path / "batch.jsonl").write_text("\n".join(map(json.dumps, lines)))
    result = ask("--batch", str(tmp_path / "batch.jsonl"))
    first, bad, last = map(json.loads, result.stdout.splitlines())
    assert (result.exit_code, first["id"], first["answer"], bad["error"]) == (1, "a", "$15", "The question is empty.")
    assert last["question"] == "How much does standard delivery cost?" and last["ms"] > 0


@pytest.mark.parametrize(("question", "cause"), [("  ", "empty"), ("why " * 600, "too long")])
def test_an_empty_or_huge_question_is_one_line(ask, question, cause):
    result = ask(question)
    assert result.exit_code == 1 and cause in result.stderr and result.stderr.count("\n") == 1
