import json
import shutil

import pytest
from click.testing import CliRunner

from bot.cli import main
from gate.exams.bank import Bank
from gate.exams.settings import ExamSettings


@pytest.fixture(scope="module")
def store(example_store, tmp_path_factory):
    path = str(shutil.copy(example_store, tmp_path_factory.mktemp("exams")))
    Bank.open(ExamSettings(store=path)).build()
    return path


@pytest.fixture
def run(store, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda line: CliRunner().invoke(main, [*line.split(), "--store", store], catch_exceptions=False)


def test_bank_exports_all_four_formats_or_the_one_that_a_file_name_asks_for(run, tmp_path):
    result = run("bank")
    assert sorted(path.suffix for path in (tmp_path / "bank").iterdir()) == [".csv", ".gift", ".json", ".pdf"]
    assert f"has {len(json.loads((tmp_path / 'bank/bank.json').read_bytes()))} questions" in result.output
    run("bank --out plans.json --document plans-and-billing.md")
    exported = json.loads((tmp_path / "plans.json").read_bytes())
    assert {each["source"]["document"] for each in exported} == {"plans-and-billing.md"}


def test_exam_writes_a_paper_and_a_key_for_each_version_and_its_seed_repeats_them(run, tmp_path):
    def files(folder):
        return {path.name: path.read_bytes() for path in (tmp_path / folder).iterdir()}

    line = "exam --easy 2 --medium 2 --hard 0 --choice 2 --versions 2 --course Routers"
    seed = run(f"{line} --out first").output.split("Seed ")[1].partition(".")[0]
    run(f"{line} --out again --seed {seed}")
    assert sorted(files("first")) == ["exam-A-key.pdf", "exam-A.pdf", "exam-B-key.pdf", "exam-B.pdf"]
    assert files("first") == files("again")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("exam --easy 99", "The bank has "),
        ("exam", "Ask for 1 to"),
        ("exam --easy 1 --document missing.pdf", "no document named missing.pdf"),
        ("bank --set empty", "holds no documents"),
        ("bank --sentences 0", "bank_sentences"),
    ],
)
def test_a_request_that_cannot_be_met_gets_one_line_and_writes_nothing(run, tmp_path, line, message):
    result = run(line)
    assert result.exit_code == 1 and message in result.output and result.output.count("\n") == 1
    assert not list(tmp_path.iterdir())
