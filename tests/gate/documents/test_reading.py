import io
import os
import subprocess
import sys
import zipfile
from pathlib import Path
from textwrap import fill

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gate.documents.limits import MAX_FILE_BYTES, MAX_TEXT_BYTES, MAX_UNPACKED_BYTES, MEGABYTE
from gate.documents.preview import preview
from gate.documents.reading import SUFFIXES, read_bytes, read_document
from gate.documents.structure import Document, Paragraph
from gate.errors import DocumentError

ROOT = Path(__file__).parents[3]
TEXT_SUFFIXES = sorted(SUFFIXES - {".pdf", ".docx", ".xlsx"})


@pytest.mark.parametrize("path", sorted((ROOT / "examples/help-centre").iterdir()), ids=lambda path: path.name)
def test_the_examples_read_without_warnings(path):
    document = read_document(path.name, read_bytes(path))
    assert len(document.blocks) > 5
    assert document.warnings == ()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("text", ["Café.", "It costs £3.", "“Naïve” – €5 déjà vu."])
@pytest.mark.parametrize("name", ["a.txt", "a.MD", "a.Html", "a.csv"])
def test_short_files_read_alike_in_any_encoding(shown, name, text, encoding):
    assert shown(name, text.encode(encoding)) == [text]


@pytest.mark.parametrize(
    "text", ["We deliver to post office 侗焚更唬 boxes.", "वापसी 30 दिनों में होती है।", "\u095eोन या फ\u093cोन।"]
)
def test_valid_utf8_is_never_taken_for_anything_else(shown, text):
    assert shown("a.txt", text) == [text]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
def test_line_ends_make_no_difference(shown, line_end):
    assert shown("a.txt", line_end.join(["One line", "wraps.", "", "Next."])) == ["One line wraps.", "Next."]


def test_invisible_characters_and_ligatures_are_normalised(shown):
    assert shown("a.md", "#\xa0O\ufb03ce\n\n\x1b[32mre\xadfund\x1b[0m cafe\u0301\u200b.") == [
        "# Office",
        "refund café.",
    ]


@pytest.mark.parametrize("suffix", sorted(SUFFIXES))
def test_an_empty_file_is_refused(suffix):
    with pytest.raises(DocumentError, match="empty"):
        read_document(f"a{suffix}", b" \r\n")


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.html", b"<script>go()</script>", "holds no text"),
        ("a.csv", b"question,answer\n", "holds no text"),
        ("a.doc", b"old", "save it as DOCX"),
        ("a.exe", b"MZ", "not supported"),
        ("a.txt", bytes(range(256)) * 4, "not text"),
        ("a.pdf", b"%PDF-1.7 and no more", "corrupt"),
        ("a.docx", b"PK\x03\x04 and no more", "corrupt"),
        ("a.xlsx", b"plain text", "corrupt"),
        ("a.docx", b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "is encrypted;"),
        ("a.json", b'[\n{"question": }]', "line 2"),
        ("a.jsonl", b'{"a": 1}\n\n{', "line 3"),
        ("a.csv", b'question,answer\nWhy?,"Because\nHow?,So\n', "row 2 is never closed"),
        ("a.json", b"[" * 150 + b"]" * 150, "nested"),
        ("a.json", b"[" * 100_000, "nested"),
        ("a.html", b"<div>" * 150 + b"text", "nested"),
        ("a.html", b"<div>" * 100_000 + b"text", "nested"),
        ("a.html", b"<h1><b>" * 150 + b"text", "nested"),
        ("a.html", b"<table><tr><td colspan=99 rowspan=99>" + b"word " * 999 + b"<td>a" + b"<tr><td>a" * 99, "a table"),
        ("a.md", b">" * 5_000 + b" text", "nested"),
        ("a.csv", b"a," * 2_100_000, "cells"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(name, data, cause):
    with pytest.raises(DocumentError, match=cause):
        read_document(name, data)


def test_too_much_text_is_refused():
    with pytest.raises(DocumentError, match="limit of 20 MB"):
        read_document("a.txt", b"a" * (MAX_TEXT_BYTES + 1))


@pytest.mark.parametrize("name", ["a.docx", "a.xlsx"])
def test_a_package_that_unpacks_past_the_limit_is_refused(name):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as package, package.open("a", "w") as part:
        for _ in range(MAX_UNPACKED_BYTES // MEGABYTE + 1):
            part.write(bytes(MEGABYTE))
    with pytest.raises(DocumentError, match="unpacked"):
        read_document(name, packed.getvalue())


def test_paths_that_cannot_be_read_are_refused(tmp_path):
    with (tmp_path / "huge.pdf").open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    os.mkfifo(tmp_path / "pipe.txt")
    for name, cause in [("huge.pdf", "limit of 100 MB"), ("pipe.txt", "regular file"), ("gone.md", "cannot be opened")]:
        with pytest.raises(DocumentError, match=cause):
            read_bytes(tmp_path / name)


def test_no_format_library_is_loaded_until_a_file_is_read():
    script = "import sys, gate.documents.reading, gate.documents.web; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True, check=True)
    assert not {"bs4", "lxml", "markdown_it", "openpyxl", "pypdfium2", "requests"} & set(loaded.stdout.split())


def test_the_preview_names_the_title_warnings_and_pages():
    document = Document((Paragraph("One.", 2), Paragraph("Two.", 2)), "Guide", ("page 1: scanned",))
    assert preview(document) == "Title: Guide\n\nWarning: page 1: scanned\n\n[page 2]\n\nOne.\n\nTwo."


SCRAPS = [
    *'\n\n\n\t ,;|"?.:#*->[]{}\\\f\xa0\u200b\u2028',
    *["1. ", "a) ", "Q: ", "A: ", "Why", "word", "**", "```", "---", "===", "|-|-|", "Contents", "question", "answer"],
    *[
        "<b>",
        "</b>",
        "<br>",
        "<li>",
        "<ol start=x>",
        "<table>",
        "<tr>",
        "<td colspan=2>",
        "<th>",
        "<h2>",
        "<dt>",
        "<dd>",
    ],
    *["<pre>", "<summary>", "<!--", "&#0;", "&#xD800;", "null", '{"a":', '"x"', "हिंदी"],
]


@settings(derandomize=True, deadline=None, max_examples=400)
@given(st.sampled_from(TEXT_SUFFIXES), st.lists(st.sampled_from(SCRAPS), max_size=30))
def test_any_text_is_either_read_or_refused_in_one_line(suffix, scraps):
    try:
        assert preview(read_document(f"a{suffix}", "".join(scraps).encode())).encode()
    except DocumentError as error:
        assert "\n" not in str(error)


SENTENCES = st.lists(st.from_regex(r"[a-z]{3,9}", fullmatch=True), min_size=2, max_size=30).map(
    lambda words: f"The {' '.join(words)}."
)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.lists(SENTENCES, min_size=1, max_size=5), st.integers(20, 80), st.sampled_from([".txt", ".md"]))
def test_hard_wrapping_changes_no_paragraph(paragraphs, width, suffix):
    wrapped = "\n\n".join(fill(paragraph, width) for paragraph in paragraphs)
    assert read_document(f"a{suffix}", wrapped.encode()).blocks == tuple(map(Paragraph, paragraphs))
