import pytest

from gate.documents.reading import read_document

ROWS = [
    ("Plan", "Price", "Support"),
    ("Basic", "$9", "Email only"),
    ("Pro", "$29", "Phone at any hour of the day or night, and a named engineer who knows your network"),
    ("Team", "$49", "Chat"),
]
EXPECTED = [f"| Plan: {plan} | Price: {price} | Support: {support}" for plan, price, support in ROWS[1:]]


@pytest.mark.parametrize("borders", ["ALL", "INTERNAL", "HORIZONTAL_LINES", "MINIMAL", "NONE"])
@pytest.mark.parametrize("alignment", ["TOP", "MIDDLE"])
def test_cells_keep_their_headers_however_the_table_is_ruled(pdf, shown, borders, alignment):
    before = "These are the prices of all the plans that we offer to new customers from the first of May."
    pdf.put(72, 130, before)
    pdf.set_y(150)
    with pdf.table(
        ROWS, width=450, borders_layout=borders, v_align=alignment, text_align="LEFT", line_height=12, padding=4
    ):
        pass
    pdf.put(72, pdf.get_y() + 25, "Prices include tax.")
    assert shown("a.pdf", pdf.output()) == [before, *EXPECTED, "Prices include tax."]


@pytest.mark.parametrize("borders", ["ALL", "NONE"])
@pytest.mark.parametrize("repeat_headings", [0, 1])
def test_a_table_is_whole_across_pages(pdf, borders, repeat_headings):
    rows = [("Part", "Price"), *((f"Part {number}", f"${number * 3}") for number in range(100))]
    with pdf.table(rows, borders_layout=borders, repeat_headings=repeat_headings):
        pass
    (table,) = read_document("a.pdf", bytes(pdf.output())).blocks
    assert [table.columns, *(row.cells for row in table.rows)] == rows
    assert (table.rows[0].page, table.rows[-1].page) == (1, 3)


def test_a_table_of_questions_becomes_written_questions(pdf, shown):
    with pdf.table([("Question", "Answer"), ("Is it free?", "Yes."), ("Where is it?", "Upstairs.")]):
        pass
    assert shown("a.pdf", pdf.output()) == ["# Q: Is it free?", "Yes.", "# Q: Where is it?", "Upstairs."]


def test_the_fields_of_a_form_are_read_one_by_one(pdf, shown):
    expected = []
    for row, split in enumerate([200, 300, 400]):
        for left, right in [(72, split), (split, 540)]:
            pdf.rect(left, 200 + 40 * row, right - left, 40)
            pdf.put(left + 4, 212 + 40 * row, f"Field {len(expected)} is filled in by", "the owner.")
            expected.append(f"Field {len(expected)} is filled in by the owner.")
    assert shown("a.pdf", pdf.output()) == expected
