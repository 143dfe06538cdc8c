"""The console's exams page, in Chromium, and its API."""

import zipfile

import pypdfium2
import pytest
import typst
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

NOTES = b"""
= Harbour notes
A season ticket for the ferry costs \\$240. Bicycles left on the quay are removed after 14 days without notice.

The harbour lighthouse was completed in 1872 after a winter of wrecks.
"""
EDITED = "<img src=x onerror=alert(1)> What is the ferry fare?"


def test_a_pdf_is_uploaded_reviewed_and_made_into_an_exam(page, desk):
    page.goto(f"{desk.url}/admin?set=staff#/exams")
    page.get_by_label("Console token").fill(desk.token)
    page.keyboard.press("Enter")
    pdf = {"name": "notes.pdf", "mimeType": "application/pdf", "buffer": typst.compile(NOTES)}
    page.locator("input[type=file]").set_input_files(pdf)
    page.get_by_role("dialog").get_by_role("button", name="Upload").click()
    rows = page.get_by_role("listitem")
    expect(rows.filter(has_text="1872")).to_have_count(1, timeout=120_000)

    rows.filter(has_text="$240").get_by_role("button", name="Edit").click()
    page.get_by_role("dialog").get_by_role("textbox", name="Question").fill(EDITED)
    page.get_by_role("dialog").get_by_role("combobox").select_option("hard")
    page.get_by_role("button", name="Save").click()
    expect(rows.filter(has_text=EDITED)).to_contain_text("Edited")
    rows.filter(has_text="1872").get_by_role("button", name="Drop").click()
    expect(rows.filter(has_text="1872").get_by_role("button", name="Restore")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("button", name="CSV").click()
    sheet = download.value.path().read_text("utf-8-sig")
    assert EDITED in sheet and "1872" not in sheet

    page.get_by_role("button", name="Make an exam").click()
    page.get_by_label("Course").fill("Ferries 101")
    page.get_by_role("spinbutton", name="Hard of").fill("9")
    page.get_by_role("button", name="Download", exact=True).click()
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("only 1 of the 9")
    assert Axe().run(page).violations_count == 0
    page.get_by_role("spinbutton", name="Hard of").fill("1")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download", exact=True).click()
    with zipfile.ZipFile(download.value.path()) as files:
        assert files.namelist() == ["exam-A.pdf", "exam-A-key.pdf"]
        paper = pypdfium2.PdfDocument(files.read("exam-A.pdf"))[0].get_textpage().get_text_range()
    assert "Ferries 101" in paper and EDITED in paper
    assert desk.admin("DELETE", "documents", params={"set": "staff", "origin": "uploaded:notes.pdf"}).ok


@pytest.mark.parametrize(
    ("method", "path", "body", "status"),
    [
        ("GET", "bank.docx", None, 400),
        ("GET", "bank?document=missing.pdf", None, 400),
        ("POST", "bank", {"document": "missing.pdf"}, 400),
        ("PATCH", "bank/999999", {"dropped": True}, 404),
        ("PATCH", "bank/1", {"edit": {"question": "Why?"}}, 400),
        ("POST", "exam.zip", {"difficulties": {"easy": -1}}, 400),
        ("POST", "exam.zip", {"difficulties": {"easy": 1}, "header": {"course": "x" * 201}}, 400),
    ],
)
def test_a_bad_request_is_refused_with_its_reason(desk, method, path, body, status):
    response = desk.admin(method, path, json=body)
    assert (response.status_code, bool(response.json()["error"])) == (status, True)
