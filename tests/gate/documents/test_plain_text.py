def test_a_numbered_hard_wrapped_faq_becomes_written_questions(shown):
    text = """
        Questions about Lark

 1. Is it free?

    Yes. It costs nothing for
    the first year.

 2. The light stays red.

    Check
        * the cable
        * the socket

 3. Can I use it abroad, or must I
    leave it at home?

    It works anywhere.
"""
    assert shown("faq.txt", text) == [
        "# Questions about Lark",
        "## Q: Is it free?",
        "Yes. It costs nothing for the first year.",
        "## Q: The light stays red.",
        "Check",
        "- the cable",
        "- the socket",
        "## Q: Can I use it abroad, or must I leave it at home?",
        "It works anywhere.",
    ]


def test_questions_need_no_blank_line_before_their_answers(shown):
    expected = ["# Q: Is it free?", "Yes.", "# Q: Where is it?", "Upstairs."]
    assert shown("a.txt", "Q: Is it free?\nA: Yes.\nQ2. Where is it?\nA2. Upstairs.") == expected
    assert shown("a.txt", "Is it free?\nYes.\nWhere is it?\nUpstairs.") == expected
    assert shown("a.txt", "Q. Is it free?\n\nA. Yes.\n\nQ. Where is it?\n\nA. Upstairs.") == expected


def test_hindi_questions_are_found(shown):
    assert shown("a.txt", "प्रश्न: वापसी कब होगी\nउत्तर: तीस दिन में।") == ["# Q: वापसी कब होगी", "तीस दिन में।"]


def test_underlined_and_capitalised_lines_are_headings(shown):
    text = "Guide\n=====\nWelcome.\n\nReturns\n-------\n\nSend it back.\n\nDELIVERY\nIt is free."
    assert shown("a.txt", text) == ["# Guide", "Welcome.", "## Returns", "Send it back.", "# DELIVERY", "It is free."]


def test_steps_keep_their_numbers_wraps_and_nesting(shown):
    text = "To reset:\n1. Unplug it and\n   wait.\n2. Press:\na) left\nb) right\n3. Done."
    assert shown("a.txt", text) == [
        "To reset:",
        "1. Unplug it and wait.",
        "2. Press:",
        "  a) left",
        "  b) right",
        "3. Done.",
    ]


def test_a_wrap_before_a_number_or_after_a_hyphen_starts_nothing(shown):
    text = "The limit for tax-\nexempt buyers is\n30. After that we charge."
    assert shown("a.txt", text) == ["The limit for tax-exempt buyers is 30. After that we charge."]


def test_lined_up_columns_are_a_table(shown):
    text = "Plan     Price\n-----------\nBasic    $9\nPro      $29"
    assert shown("a.txt", text) == ["| Plan: Basic | Price: $9", "| Plan: Pro | Price: $29"]


def test_a_short_statement_is_not_a_heading(shown):
    text = "Basic costs 9 dollars\n\nGift cards cannot be refunded\n\nThat is all."
    assert shown("a.txt", text) == text.split("\n\n")
