from gate.documents.reading import read_document
from gate.documents.structure import Heading


def test_navigation_banners_and_styles_are_dropped(shown):
    page = """<html><head><title>Help</title><style>p { color: red }</style></head><body class="has-sidebar">
    <a href="#main">Skip to content</a><header><a href="/">Larkspur</a></header><nav>Home</nav>
    <div class="cookie-banner">We use cookies. <button>Accept</button></div><ul class="breadcrumbs"><li>Help</li></ul>
    <div class="with-sidebar"><h1>Returns<a class="headerlink" href="#r">¶</a></h1>
    <p>Within <b>30</b>&nbsp;days.<script>track()</script></p></div><footer>© Larkspur</footer></body></html>"""
    assert shown("a.html", page) == ["Title: Help", "# Returns", "Within 30 days."]


def test_only_the_main_element_is_read_where_there_is_one(shown):
    assert shown("a.html", "<div>Sale!</div><main><p>Open daily.</p></main>") == ["Open daily."]


def test_sections_about_cookies_or_navigation_are_content(shown):
    page = """<div id="cookies"><h2>Cookies</h2><p>We keep two.</p></div>
    <section id="navigation"><h2>Navigation</h2><p>Use the arrows.</p></section>"""
    assert shown("a.html", page) == ["# Cookies", "We keep two.", "# Navigation", "Use the arrows."]


def test_definition_lists_and_accordions_hold_questions(shown):
    page = """<dl><dt>How do I ignore <code>&lt;file&gt;</code>?</dt><dd><p>List it.</p></dd></dl>
    <details><summary>Is it free?</summary>Yes.</details>
    <button aria-expanded="false">Where is it?</button><div hidden>Upstairs.</div>"""
    assert shown("a.html", page) == [
        "# Q: How do I ignore <file>?",
        "List it.",
        "# Q: Is it free?",
        "Yes.",
        "# Q: Where is it?",
        "Upstairs.",
    ]


def test_a_term_with_a_short_value_stays_with_it(shown):
    assert shown("a.html", "<dl><dt>Weight</dt><dd>2 kg</dd></dl>") == ["Weight: 2 kg"]


def test_headings_carry_their_anchors():
    page = b'<h2 id="fees">Fees</h2><p>Low.</p><section id="vat"><h2>Tax</h2><p>None.</p></section><h2>End</h2>'
    headings = [block for block in read_document("a.html", page).blocks if isinstance(block, Heading)]
    assert [heading.anchor for heading in headings] == ["fees", "vat", None]


def test_merged_cells_stand_in_every_row_and_column_that_they_cover(shown):
    page = """<table><tr><th rowspan=2>Plan<th colspan=2>Price<tr><th>Month<th>Year
    <tr><td rowspan=2>Pro<td>$29<td>$290<sup>1</sup><tr><td colspan=2>Ask us</table>"""
    assert shown("a.html", page) == [
        "| Plan: Pro | Price Month: $29 | Price Year: $290¹",
        "| Plan: Pro | Price Month: Ask us | Price Year: Ask us",
    ]


def test_a_table_used_for_layout_is_read_as_text(shown):
    assert shown("a.html", "<table><tr><td><h1>Fees</h1><td>Low.<tr><td>Really.<td></table>") == [
        "# Fees",
        "Low.",
        "Really.",
    ]


def test_lists_count_as_the_browser_does(shown):
    assert shown("a.html", "<ol type=i start=4><li>Four<ul><li>Sub</ul><li value=9>Nine</ol>") == [
        "iv. Four",
        "  - Sub",
        "ix. Nine",
    ]


def test_a_declared_encoding_is_honoured(shown):
    assert shown("a.html", '<meta charset="windows-1251"><p>Привет.</p>'.encode("cp1251")) == ["Привет."]
