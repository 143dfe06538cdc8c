"""The console, in Chromium."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

MARKUP = "<img src=x onerror=alert(1)> who painted the Mona Lisa?"


@pytest.fixture
def console(page, desk):
    page.goto(f"{desk.url}/admin/")
    page.get_by_label("Console token").fill(desk.token)
    page.keyboard.press("Enter")
    expect(page.locator(".plot svg")).to_have_count(4)
    return page


def visit(page, name):
    page.get_by_role("navigation").get_by_role("link", name=name).click()
    expect(page.get_by_role("heading", level=1)).to_have_text(name)


def test_a_wrong_token_is_refused_and_signing_out_lasts(console):
    console.get_by_role("button", name="Sign out").click()
    console.reload()
    console.get_by_label("Console token").fill("wrong")
    console.keyboard.press("Enter")
    expect(console.get_by_role("alert")).to_have_text("The token is missing or wrong.")


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 360)])
def test_every_page_is_accessible_and_shows_markup_as_text(console, desk, scheme, width):
    conversation = desk.ask(MARKUP)["conversation"]
    desk.post("/api/handoff", json={"conversation": conversation, "contact": "jo@example.com", "note": MARKUP})
    console.emulate_media(color_scheme=scheme)
    console.set_viewport_size({"width": width, "height": 800})
    for name in reversed(console.get_by_role("navigation").get_by_role("link").all_inner_texts()):
        visit(console, name)
        expect(console.locator("#page .card:not(:empty)").first).to_be_visible()
        if name in ("Gaps", "Conversations", "Tickets"):
            expect(console.locator(".rows")).to_contain_text("onerror=alert(1)")
        results = Axe().run(console)
        assert results.violations_count == 0, results.generate_report()
        assert console.evaluate("document.documentElement.scrollWidth") <= width
        expect(console.locator("img")).to_have_count(0)


def test_a_gap_is_downloaded_and_answered(console, desk):
    desk.ask("Who is the king of Norway?")
    visit(console, "Gaps")
    with console.expect_download() as download:
        console.get_by_role("button", name="Download CSV").click()
    assert "king of Norway" in download.value.path().read_text()
    row = console.get_by_role("listitem").filter(has_text="king of Norway")
    row.get_by_role("button", name="Write an answer").click()
    console.keyboard.type("We only know about routers.")
    console.get_by_role("button", name="Publish").click()
    expect(row).to_have_count(0)
    assert desk.ask("Who is the king of Norway?")["quote"] == "We only know about routers."


def test_a_conversation_shows_its_reasons_and_is_erased(console, desk):
    desk.ask("Can I pause my plan while I am away?")
    visit(console, "Conversations")
    console.get_by_label("Search messages").fill("pause my")
    expect(console.locator(".rows > li")).to_have_count(1)
    console.get_by_role("link", name="Can I pause").click()
    expect(console.locator(".why")).to_contain_text("Written down as a question")
    console.get_by_role("button", name="Erase").click()
    console.get_by_role("dialog").get_by_role("button", name="Erase").click()
    expect(console.get_by_role("heading", level=1)).to_have_text("Conversations")
    assert not desk.read("conversations", search="pause my")["conversations"]


def test_a_reply_is_marked_wrong_and_the_mark_undone(console, desk):
    desk.ask("Is there a free trial?")
    wrong = desk.read("review")["counts"]["wrong"]
    visit(console, "Review")
    console.get_by_role("button", name="Wrong").click()
    console.get_by_role("combobox", name="What is true").select_option("answer")
    console.get_by_role("textbox", name="The right answer").fill("Thirty days")
    console.get_by_role("button", name="Save").click()
    expect(console.locator("#page").get_by_role("status")).to_contain_text(f"{wrong + 1} wrong")
    assert "Thirty days" in desk.admin("GET", "labels.jsonl").text
    console.get_by_role("button", name="Undo").click()
    expect(console.locator("#page").get_by_role("status")).to_contain_text(f" {wrong} wrong")


def test_files_are_uploaded_or_refused_and_removed(console):
    visit(console, "Documents")
    expect(console.locator(".rows")).to_contain_text("faq.csv")
    files = [{"name": name, "mimeType": "text/plain", "buffer": b"We open at nine."} for name in ("a.doc", "hours.txt")]
    console.locator("input[type=file]").set_input_files(files)
    expect(console.locator(".notice.trouble")).to_contain_text("save it as DOCX")
    row = console.get_by_role("listitem").filter(has_text="hours.txt")
    row.get_by_role("button", name="Remove").click()
    console.get_by_role("dialog").get_by_role("button", name="Remove").click()
    expect(row).to_have_count(0)
