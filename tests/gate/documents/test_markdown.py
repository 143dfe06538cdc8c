from gate.documents.reading import read_document
from gate.documents.structure import Heading, Item, ItemList


def test_no_markup_is_quoted(shown):
    text = """---
title: "Terms"
redirect_from: [/tos]
---
<!-- lint off -->
## <span class="x">Fees</span> {: #fees }

1\\. is *not* a **list**, see [the site](https://larkspur.example) ![logo](a.png)&amp; ~~old~~ `code`.
{: datetime="2022" }

> [!NOTE]
> Mind the gap.

<table><tr><th>Plan</th><th>Price</th></tr><tr><td>Pro</td><td>$29</td></tr></table>
"""
    assert shown("a.md", text) == [
        "Title: Terms",
        "# Fees",
        "1. is not a list, see the site & code.",
        "Note: Mind the gap.",
        "| Plan: Pro | Price: $29",
    ]
    assert read_document("a.md", text.encode()).blocks[0] == Heading("Fees", 1, anchor="fees")


def test_text_that_looks_like_markup_stays_text(shown):
    lines = ["<script> and <!channel> are shown.", "<file> is a placeholder, like {name}.", "Type =SUM(A1) or 2 * 3."]
    assert shown("a.md", "\n\n".join(lines)) == lines


def test_real_scripts_and_styles_are_dropped(shown):
    assert shown("a.md", "<style>p {}</style>\n\n<script>\ngo()\n</script>\n\nHello.") == ["Hello."]


def test_a_step_keeps_its_further_paragraphs_and_its_command():
    text = "3. Open it.\n\n   Be gentle.\n4. Run:\n   ```\n   lark reset\n   ```\n   - twice\n"
    items = (Item("Open it. Be gentle.", "3."), Item("Run: lark reset", "4."), Item("twice", depth=1))
    assert read_document("a.md", text.encode()).blocks == (ItemList(items),)


def test_headings_need_no_space_after_the_hashes_but_code_is_left_alone(shown):
    assert shown("a.md", "#Pay\n##Salary\nIt is fair.\n```\n#Comment\n  x\n```") == [
        "# Pay",
        "## Salary",
        "It is fair.",
        "    #Comment",
        "      x",
    ]


def test_a_table_keeps_its_column_names(shown):
    assert shown("a.md", "| | 2023 | 2024 |\n|-|-|-|\n| Pro | 25 | 29 |") == ["| Pro | 2023: 25 | 2024: 29"]


def test_a_first_row_of_data_is_not_taken_for_column_names(shown):
    text = "| New Year | January 1 |\n|-|-|\n| Labour Day | May 1 |\n| Christmas | December 25 |"
    assert shown("a.md", text) == ["| New Year | January 1", "| Labour Day | May 1", "| Christmas | December 25"]
