from textwrap import wrap

import pytest

from gate.documents.reading import read_document
from gate.documents.structure import Paragraph

LEFT = "Returns are accepted within thirty days of the delivery date as long as the item is complete and still has"
RIGHT = "all of the cables that came with it in the box, and we then refund the full price to the card that was used."
LONG = "This opening line is long enough to show where the right margin of the page is, as most do."


@pytest.mark.parametrize("drawn", ["by column", "right first", "line by line"])
def test_columns_are_read_in_turn_however_they_were_drawn(pdf, shown, drawn):
    pdf.put(72, 100, "A title that runs right across both of the columns", size=16)
    lines = [
        (x, 130 + 12 * row, line) for x, text in [(72, LEFT), (260, RIGHT)] for row, line in enumerate(wrap(text, 36))
    ]
    order = {
        "by column": lambda line: line[0],
        "right first": lambda line: -line[0],
        "line by line": lambda line: line[1],
    }
    for line in sorted(lines, key=order[drawn]):
        pdf.put(*line)
    assert shown("a.pdf", pdf.output()) == ["# A title that runs right across both of the columns", f"{LEFT} {RIGHT}"]


@pytest.mark.parametrize("footer", ["Page {} of 2", "{}", "Larkspur terms | {}", "- {} -"])
def test_a_sentence_crosses_a_page_break_without_the_footer_or_header(pdf, footer):
    for number, (y, text) in enumerate([(700, LEFT), (100, RIGHT)], 1):
        if number > 1:
            pdf.add_page()
        pdf.put(72, 40, "Larkspur Home: confidential")
        pdf.put(72, y, *wrap(text, 55))
        pdf.put(280, 760, footer.format(number))
    assert read_document("a.pdf", bytes(pdf.output())).blocks == (Paragraph(f"{LEFT} {RIGHT}", 1, (len(LEFT) + 1,)),)


def test_a_sentence_crosses_a_page_break_past_a_footnote(pdf, shown):
    pdf.put(72, 660, *wrap(LEFT, 55))
    pdf.put(72, 720, "See the terms.", size=7)
    pdf.add_page()
    pdf.put(72, 100, *wrap(RIGHT, 55))
    assert shown("a.pdf", pdf.output()) == [f"{LEFT} {RIGHT}", "See the terms."]


def test_a_number_that_ends_the_last_paragraph_is_no_page_number(pdf, shown):
    pdf.put(72, 720, "A trust of the kind that is described in section", "4947")
    assert shown("a.pdf", pdf.output()) == ["A trust of the kind that is described in section 4947"]


def test_sizes_and_bold_type_make_headings(pdf, shown):
    pdf.put(72, 100, "Penalties", size=16, style="B")
    pdf.put(pdf.put(72, 130, "Late payment. ", style="B"), 130, LONG)
    pdf.put(72, 160, "Can I appeal?", style="B")
    pdf.put(72, 172, "Yes.")
    assert shown("a.pdf", pdf.output()) == ["# Penalties", "## Late payment", LONG, "## Q: Can I appeal?", "Yes."]


def test_clauses_keep_their_numbers_and_the_list_is_whole_across_pages(pdf):
    for y, x, number in [(600, 72, "2.1"), (620, 100, "2.1.1."), (100, 100, "2.1.2."), (120, 72, "2.2")]:
        if y == 100:
            pdf.add_page()
        pdf.put(x, y, number)
        pdf.put(x + 40, y, f"The owner checks part {number[-2:]} daily.")
    (clauses,) = read_document("a.pdf", bytes(pdf.output())).blocks
    assert [(item.marker, item.depth, item.page) for item in clauses.items] == [
        ("2.1", 0, 1),
        ("2.1.1.", 1, 1),
        ("2.1.2.", 1, 2),
        ("2.2", 0, 2),
    ]


def test_bullets_drawn_as_shapes_make_a_list(pdf, shown):
    pdf.put(72, 100, LONG)
    for y, text in [(120, "water damage"), (132, "theft")]:
        pdf.put(90, y, text)
        pdf.ellipse(80, y - 5, 3, 3, style="F")
    assert shown("a.pdf", pdf.output()) == [LONG, "- water damage", "- theft"]


def test_the_letter_o_that_word_uses_for_a_bullet_is_one(pdf, shown):
    for y, text in [(120, "Water damage."), (132, "Theft.")]:
        pdf.set_font("courier")
        pdf.text(72, y, "o")
        pdf.put(90, y, text)
    assert shown("a.pdf", pdf.output()) == ["- Water damage.", "- Theft."]


@pytest.mark.parametrize("mark_first", [False, True])
def test_a_footnote_mark_is_not_glued_to_a_number(pdf, shown, mark_first):
    text = "Report sales over $5,000"
    parts = [(72, 200, text, 10), (72 + pdf.get_string_width(text), 195, "1", 6)]
    for x, y, words, size in parts[::-1] if mark_first else parts:
        pdf.put(x, y, words, size=size)
    assert shown("a.pdf", pdf.output()) == ["Report sales over $5,000¹"]


@pytest.mark.parametrize(
    ("end", "start", "joined"),
    [
        ("tax-", "exempt", "tax-exempt"),
        ("inter-", "national", "international"),
        ("with-", "holding", "withholding"),
        ("non-", "US", "non-US"),
        ("410-", "597", "410-597"),
        ("short-", "and", "short- and"),
    ],
)
def test_a_hyphen_at_a_line_end_stays_only_where_it_belongs(pdf, shown, end, start, joined):
    pdf.put(72, 200, f"We make an exception for any {end}", f"{start} buyer.")
    assert shown("a.pdf", pdf.output()) == [f"We make an exception for any {joined} buyer."]


def test_a_turned_page_is_read_and_a_watermark_is_not(pdf, shown):
    with pdf.rotation(90, 300, 500):
        pdf.put(300, 500, *wrap(RIGHT.capitalize(), 55))
    with pdf.rotation(45, 200, 400):
        pdf.put(200, 400, "DRAFT", size=60)
    assert shown("a.pdf", pdf.output()) == [RIGHT.capitalize()]


def test_a_contents_page_is_dropped(pdf, shown):
    pdf.put(72, 200, "Contents", size=16)
    for number, name in enumerate(["Fees", "Delivery", "Returns"], 2):
        pdf.put(72, 200 + 15 * number, f"{name} {'.' * 40}")
        pdf.put(300, 200 + 15 * number, str(number))
    pdf.add_page()
    pdf.put(72, 200, LONG)
    assert shown("a.pdf", pdf.output()) == [LONG]
