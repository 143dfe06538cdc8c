import contextlib
import io
import random
import socket
import sys

import pypdfium2 as pdfium
import pytest

from gate.documents.limits import MAX_PAGES
from gate.documents.reading import read_document
from gate.documents.structure import Heading, Paragraph
from gate.errors import DocumentError

LINES = ["Returns are accepted within 30 days of delivery, except", "sale items. Gift cards cannot be refunded."]


def add_scan(pdf):
    original = type(pdf)()
    original.put(72, 100, "Returns policy", size=22)
    original.put(72, 140, *LINES, size=12)
    pdf.image(pdfium.PdfDocument(bytes(original.output()))[0].render(scale=2).to_pil(), 0, 0, 612, 792)


@pytest.fixture
def half_scanned(pdf):
    pdf.put(72, 200, "This page has text.")
    pdf.add_page()
    add_scan(pdf)
    return bytes(pdf.output())


def test_without_ocr_a_scanned_page_is_reported_by_number(half_scanned, monkeypatch):
    monkeypatch.setitem(sys.modules, "rapidocr", None)
    document = read_document("a.pdf", half_scanned)
    assert document.blocks == (Paragraph("This page has text.", 1),)
    assert document.warnings == ("page 2: scanned, with no text to read; install askgate[ocr] to read scans",)


def test_without_ocr_a_file_of_scans_is_refused_with_the_remedy(pdf, monkeypatch):
    monkeypatch.setitem(sys.modules, "rapidocr", None)
    add_scan(pdf)
    pdf.add_page()
    add_scan(pdf)
    with pytest.raises(DocumentError, match=r"pages 1-2: scanned.*askgate\[ocr\]"):
        read_document("a.pdf", bytes(pdf.output()))


def test_with_ocr_a_scanned_page_is_read_offline(half_scanned, monkeypatch):
    pytest.importorskip("rapidocr")
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("OCR used the network"))
    document = read_document("a.pdf", half_scanned)
    assert document.blocks[1:] == (Heading("Returns policy", 1, 2), Paragraph(" ".join(LINES), 2))
    assert document.warnings == ()


def test_a_password_is_named_as_the_cause(pdf):
    pdf.put(72, 200, "Secret.")
    pdf.set_encryption("owner", "user")
    with pytest.raises(DocumentError, match="encrypted"):
        read_document("a.pdf", bytes(pdf.output()))


def test_a_file_that_opens_without_a_password_is_read(pdf, shown):
    pdf.put(72, 200, "Open to all.")
    pdf.set_encryption("owner")
    assert shown("a.pdf", pdf.output()) == ["Open to all."]


def test_blank_pages_are_an_empty_file(pdf):
    with pytest.raises(DocumentError, match="empty"):
        read_document("a.pdf", bytes(pdf.output()))


def test_too_many_pages_are_refused():
    document, file = pdfium.PdfDocument.new(), io.BytesIO()
    for _ in range(MAX_PAGES + 1):
        document.new_page(10, 10).close()
    document.save(file)
    with pytest.raises(DocumentError, match="5,000 pages"):
        read_document("a.pdf", file.getvalue())


@pytest.mark.parametrize(("stated", "title"), [("Terms of sale", "Terms of sale"), ("Microsoft Word - v3.docx", None)])
def test_a_file_name_is_no_title(pdf, stated, title):
    pdf.put(72, 200, "Text.")
    pdf.set_title(stated)
    assert read_document("a.pdf", bytes(pdf.output())).title == title


def test_a_damaged_file_is_read_or_refused(pdf):
    pdf.set_compression(False)
    pdf.put(72, 400, *LINES)
    with pdf.table([("Plan", "Price"), ("Basic", "$9"), ("Pro", "$29")]):
        pass
    chance, original, read = random.Random(1), pdf.output(), 0
    for _ in range(100):
        data = bytearray(original)
        for _ in range(10):
            data[chance.randrange(len(data))] = chance.randrange(256)
        with contextlib.suppress(DocumentError):
            read += bool(read_document("a.pdf", bytes(data)).blocks)
    assert read > 20
