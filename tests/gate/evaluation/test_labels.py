import pytest

from gate.errors import DocumentError
from gate.evaluation.labels import read_questions
from gate.evaluation.scoring import matches

SHEET = 'question,expect,answer,answer 2\n"Café hours, please?",,9 am,nine\nWho won?,irrelevant,,\n'
LINES = """{"question": "Café hours, please?", "answers": ["9 am", "nine"]}

{"question": "Who won?", "expect": "irrelevant"}"""


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.jsonl", LINES.encode()),
        ("a.jsonl", LINES.replace("\n", "\r\n").encode("utf-8-sig")),
        ("a.csv", SHEET.encode()),
        ("a.CSV", SHEET.replace("question,expect", "Our labels\n\nQuestion, Expect").encode("utf-16")),
        ("a.csv", SHEET.replace(",", ";").replace("; please", ", please").encode("cp1252")),
    ],
)
def test_labels_read_alike_however_they_were_saved(tmp_path, name, data):
    (tmp_path / name).write_bytes(data)
    assert [(case.question, case.expect, case.answers) for case in read_questions(tmp_path / name, labelled=True)] == [
        ("Café hours, please?", "answer", ("9 am", "nine")),
        ("Who won?", "irrelevant", ()),
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"question": "a", "answers": ["b"]}\n{oops', "line 2 is not one JSON object"),
        ('{"id": 1}', 'line 1 has no "question"'),
        ('{"question": "a", "expect": "maybe"}', "must be one of"),
        ('{"question": "a", "expect": "answer"}', "gives none"),
        ("name,age\nAnn,3", '"question" column'),
        ("question,answer\nHow much?,$1,000", "more cells than the header"),
    ],
)
def test_a_bad_file_is_named_with_its_line_and_cause(tmp_path, text, cause):
    (tmp_path / "labels").write_text(text)
    with pytest.raises(DocumentError, match=cause):
        read_questions(tmp_path / "labels", labelled=True)


def test_an_answer_with_another_number_does_not_match():
    assert matches("Within 30 days.", "within the 30 days")
    assert not matches("Within 14 days.", "within the 30 days")
