import datetime
import io
import json

import pytest
from openpyxl import Workbook

FAQ = ["# Q: Is it free?", "Yes, always.", "# Q: Where is it?", "Upstairs."]
PRICES = ["| Plan: Basic | Price: 9,50", "| Plan: Pro | Price: 29"]


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        'question,answer\nIs it free?,"Yes, always."\nWhere is it?,Upstairs.',
        "QUESTION;ANSWER\r\nIs it free?;Yes, always.\r\n;\r\n\r\nWhere is it?;Upstairs.\r\n",
        "sep=|\nQ|A\nIs it free?|Yes, always.\nWhere is it?|Upstairs.",
        "id\tAnswer text\tQuestion:\turl\n1\tYes, always.\tIs it free?\t/a\n2\tUpstairs.\tWhere is it?\t/b",
        'Is it free?, "Yes, always."\nWhere is it?, Upstairs.',
        ',प्रश्न,उत्तर,\n,Is it free?,"<p>Yes, <b>always</b>.</p>",\n,Where is it?,Upstairs&#46;,',
    ],
)
def test_an_faq_sheet_reads_alike_however_it_was_saved(shown, text):
    assert shown("faq.csv", text) == FAQ


@pytest.mark.parametrize(
    "text",
    [
        'Plan,Price\nBasic,"9,50"\nPro,29',
        "Plan;Price\nBasic;9,50\n\nPlan;Price\nPro;29",
        "Plan\tPrice\nBasic\t9,50\nPro\t29",
    ],
)
def test_any_other_sheet_is_a_table_whose_rows_keep_their_column_names(shown, text):
    assert shown("prices.csv", text) == PRICES


def test_a_title_above_the_header_becomes_a_heading(shown):
    assert shown("a.csv", "Our prices;\n;\nPlan;Price\nBasic;9,50\nPro;29") == ["# Our prices", *PRICES]


def test_a_second_table_under_its_own_title_has_its_own_column_names(shown):
    text = "Plan;Price\nBasic;9,50\nPro;29\n\nDelivery\nZone;Days\nCanada;5"
    assert shown("a.csv", text) == [*PRICES, "# Delivery", "| Zone: Canada | Days: 5"]


def test_categories_become_headings_and_other_columns_are_kept(shown):
    text = "category,question,answer,applies to\nPay,Is it free?,No.,Pro\nPay,Why?,Costs.,"
    assert shown("a.csv", text) == ["# Pay", "## Q: Is it free?", "No.", "applies to: Pro", "## Q: Why?", "Costs."]


def test_an_answer_keeps_its_steps_and_placeholders(shown):
    text = 'question,answer\nHow?,"Do this:\n1. Open <file>.\n2. Save."'
    assert shown("a.csv", text) == ["# Q: How?", "Do this:", "1. Open <file>.", "2. Save."]


def test_a_workbook_shows_values_as_formatted_and_leaves_out_hidden_sheets(shown):
    book = Workbook()
    prices = book.active
    prices.title = "Prices"
    prices.append(["Plan", "Price", "Off", "Since", "Seats", "Code"])
    prices.append(["Pro", 1290.5, 0.15, datetime.date(2024, 3, 1), 5.0, 501])
    prices["B2"].number_format, prices["C2"].number_format, prices["F2"].number_format = '"$"#,##0.00', "0%", "00000"
    faq = book.create_sheet("Help")
    faq.append(["Question", "Answer"])
    faq.append(["Is it free?", 'See <a href="/x">the list</a>.'])
    book.create_sheet("Margins").append(["secret"])
    book["Margins"].sheet_state = "hidden"
    assert shown("a.xlsx", saved(book)) == [
        "# Prices",
        "| Plan: Pro | Price: $1,290.50 | Off: 15% | Since: 2024-03-01 | Seats: 5 | Code: 00501",
        "# Help",
        "## Q: Is it free?",
        "See the list.",
    ]


PAIRS = {"Is it free?": "Yes, always.", "Where is it?": "Upstairs."}
ENTRIES = [{"question": question, "answer": answer} for question, answer in PAIRS.items()]


@pytest.mark.parametrize(
    "content",
    [
        ENTRIES,
        PAIRS,
        list(PAIRS.items()),
        {"version": 2, "faqs": ENTRIES},
        [{"Q": "Is it free?", "A": ["Yes, always."], "tags": ["a"]}, {"q": "Where is it?", "a": "Upstairs."}],
        {"@type": "FAQPage", "mainEntity": [{"name": q, "acceptedAnswer": {"text": a}} for q, a in PAIRS.items()]},
    ],
)
def test_json_faqs_of_the_usual_shapes_read_alike(shown, content):
    assert shown("faq.json", json.dumps(content)) == FAQ


def test_json_lines_are_entries(shown):
    assert shown("faq.jsonl", "\n".join(map(json.dumps, ENTRIES))) == FAQ


def test_other_json_keeps_its_names_and_its_numbers_as_written(shown):
    text = '{"plans": [{"name": "Pro", "price": 9.90, "phone": true}], "opening_hours": "9 to 5"}'
    assert shown("a.json", text) == ["opening hours: 9 to 5", "# plans", "| name: Pro | price: 9.90 | phone: Yes"]


def test_json_articles_have_their_titles_as_headings(shown):
    assert shown("a.json", '[{"id": 1, "title": "Fees", "body": "<p>Low.</p>"}]') == ["# Fees", "Low."]
