from hypothesis import given
from hypothesis import strategies as st

from gate.documents.passages import Kind
from gate.documents.splitting import split
from gate.documents.structure import Document, Heading, Item, ItemList, Paragraph, Row, Table
from gate.language.sentences import LONGEST_SENTENCE

pieces = st.sampled_from(["Yes.", "e.g.", "The router", "costs $9.99", ".", "?", "।", "(", '"', "x" * 400, " ", "\n"])
texts = st.one_of(st.text(), st.lists(pieces, max_size=60).map(" ".join))


def letters(text):
    return "".join(text.split())


def sentences(*blocks):
    return [text for passage in split(Document(blocks)) for text in passage.sentence_texts]


@given(st.lists(texts, max_size=4), st.booleans())
def test_no_text_of_a_paragraph_is_lost_or_doubled(paragraphs, is_code):
    found = sentences(*(Paragraph(text, is_code=is_code) for text in paragraphs))
    assert letters("".join(found)) == letters("".join(paragraphs))
    assert all(0 < len(text) <= LONGEST_SENTENCE for text in found)


@given(st.lists(texts, max_size=5))
def test_no_text_of_a_list_or_a_row_is_lost_or_doubled(items):
    assert letters("".join(sentences(ItemList(tuple(map(Item, items)))))) == letters("".join(items))
    rows = split(Document((Table(("Name",) * len(items), (Row(tuple(items)),)),)))
    assert letters("".join(row.text[start:end] for row in rows for start, end in row.cells)) == letters("".join(items))


def test_a_passage_knows_its_heading_path():
    blocks = (Heading("Guide", 1), Heading("Returns", 2), Paragraph("One."), Heading("Why?", 2, is_question=True))
    first, second = split(Document((*blocks, Paragraph("Two."))))
    assert (first.headings, first.under_question) == (("Guide", "Returns"), False)
    assert (second.headings, second.under_question) == (("Guide", "Why?"), True)


def test_a_heading_over_nothing_is_kept_as_text():
    assert sentences(Heading("Closed on Sundays", 2), Heading("Prices", 2), Paragraph("Low.")) == [
        "Closed on Sundays",
        "Low.",
    ]


def test_each_sentence_is_on_the_page_where_it_starts():
    [passage] = split(Document((Paragraph("It starts here and runs on. This is later.", 3, (15,)),)))
    assert [sentence.page for sentence in passage.sentences] == [3, 4]


def test_a_bare_yes_is_no_sentence_of_its_own():
    assert sentences(Paragraph("Yes. Pets are welcome. See Pub. 515.")) == ["Yes. Pets are welcome.", "See Pub. 515."]


def test_a_row_keeps_its_column_names():
    [row] = split(Document((Table(("Plan", "Note", "Price"), (Row(("Pro", "", "$29")),)),)))
    assert (row.kind, row.text) == (Kind.ROW, "Plan: Pro; Price: $29")
