import pytest
from click.testing import CliRunner

from bot.cli import main


@pytest.fixture
def index(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "docs").mkdir()
    return lambda *arguments: CliRunner().invoke(main, ["index", *arguments], catch_exceptions=False)


@pytest.mark.parametrize(("path", "cause"), [("missing", "No such file"), ("docs", "There are no documents")])
@pytest.mark.parametrize("flags", [(), ("--dry-run",)])
def test_a_missing_path_or_an_empty_folder_is_one_line(index, path, cause, flags):
    result = index(path, *flags)
    assert result.exit_code == 1 and cause in result.stderr and result.stderr.count("\n") == 1


def test_a_bad_file_is_named_the_rest_is_indexed_and_the_exit_code_says_so(index, tmp_path):
    (tmp_path / "docs/good.md").write_text("Parking is free on Sundays.")
    (tmp_path / "docs/slides.key").write_bytes(b"\0\1")
    result = index("docs")
    assert result.exit_code == 1 and "slides.key: " in result.stderr and "1 added" in result.stdout
    assert "1 removed" in index("--remove", "docs").stdout


def test_a_dry_run_shows_the_text_and_stores_nothing(index, tmp_path):
    (tmp_path / "docs/good.md").write_text("Parking is **free**\non Sundays.")
    assert "Parking is free on Sundays." in index("docs", "--dry-run").stdout
    assert not (tmp_path / "askgate.db").exists()
