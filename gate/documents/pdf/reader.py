"""A PDF's way: marks, tables, furniture, reading order, paragraphs, pieces."""

import re
import threading
from collections.abc import Iterator
from contextlib import closing
from itertools import groupby

import pypdfium2 as pdfium

from gate.documents.drafts import Draft
from gate.documents.limits import MAX_PAGES, MAX_SCANNED_PAGES, MAX_TEXT_BYTES, check_size
from gate.documents.pdf import devanagari, ocr
from gate.documents.pdf.boxes import Form, Grid, Sheet, Text, phrases, usual_size
from gate.documents.pdf.furniture import drop_furniture
from gate.documents.pdf.hyphens import Hyphens
from gate.documents.pdf.layout import Frame, Line, reading_order
from gate.documents.pdf.marks import Marks, read_marks
from gate.documents.pdf.paragraphs import PlacedGrid, gather
from gate.documents.pdf.pieces import to_pieces
from gate.documents.pdf.ruled_tables import take_tables
from gate.errors import DocumentError

_PDFIUM = threading.Lock()  # it must never run in two threads at once
_NO_TITLE = re.compile(r"\.[a-z]{2,4}$|^(?:untitled|microsoft word - |about:blank)", re.IGNORECASE)
_UNKNOWN_LETTERS = re.compile("[\x00-\x1f\ufffd]|[\ue000-\uf8ff]{2}")
_STAMP_WORDS = 20  # a scan may carry a page number or a stamp as real text
_SCANNED_SHARE = 0.5
_FULL_PAGE = 300  # characters

_NO_OCR = "scanned, with no text to read; install askgate[ocr] to read scans"
_NOTHING_FOUND = "an image in which OCR found no text"
_TOO_MANY_SCANS = f"scanned, and past the limit of {MAX_SCANNED_PAGES} scanned pages; split the file"
_GARBLED = "its font does not say which letters it shows, so words are garbled; index the original document"
_DAMAGED = "damaged, and left out"


def read_pdf(data: bytes) -> Draft:
    with _PDFIUM, closing(_open(data)) as pdf:
        stated = pdf.get_metadata_value("Title")
        sheets, unread = _read_sheets(pdf)
    body_size = usual_size(text for sheet in sheets for text in _texts(sheet))
    sheets = drop_furniture(sheets, body_size)
    right = _right_margin(sheets)
    flow: list[Line | PlacedGrid] = [
        PlacedGrid(item, sheet.number) if isinstance(item, Grid) else item
        for sheet in sheets
        for item in reading_order(sheet.boxes, Frame(sheet.number, 0, right))
    ]
    hyphens = Hyphens(text.text for sheet in sheets for text in _texts(sheet))
    body_sizes = {sheet.number: max(body_size, _own_body_size(sheet)) for sheet in sheets}
    pieces = list(to_pieces(gather(flow, body_size), body_sizes, hyphens))
    title = None if _NO_TITLE.search(stated) else stated
    return Draft(pieces, title, tuple(f"{_name_pages(pages)}: {cause}" for cause, pages in unread.items()))


def _open(data: bytes) -> pdfium.PdfDocument:
    try:
        return pdfium.PdfDocument(data)
    except pdfium.PdfiumError as error:
        if error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
            raise DocumentError("it is encrypted; save a copy without the password") from error
        raise DocumentError("it is corrupt, or not really PDF") from error


def _read_sheets(pdf: pdfium.PdfDocument) -> tuple[list[Sheet], dict[str, list[int]]]:
    """The pages' content and, by cause, the pages that could not be read."""
    if len(pdf) > MAX_PAGES:
        raise DocumentError(f"it has more than the limit of {MAX_PAGES:,} pages; split it into smaller files")
    sheets: list[Sheet] = []
    unread: dict[str, list[int]] = {}
    scans = characters = 0
    for number in range(1, len(pdf) + 1):
        try:
            with closing(pdf[number - 1]) as page:
                marks = read_marks(page)
                scans += _is_scan(marks)
                sheet, cause = _read_sheet(page, number, marks, scans)
        except pdfium.PdfiumError:
            sheet, cause = Sheet(number, 0, []), _DAMAGED
        if cause:
            unread.setdefault(cause, []).append(number)
        sheets.append(sheet)
        characters += sum(len(text.text) for text in _texts(sheet))
        check_size(characters, MAX_TEXT_BYTES, "its text is")
    return sheets, unread


def _read_sheet(page: pdfium.PdfPage, number: int, marks: Marks, scans: int) -> tuple[Sheet, str | None]:
    cause = _GARBLED if _is_garbled(marks.words) else None
    if _is_scan(marks):
        if not ocr.is_installed():
            cause = _NO_OCR
        elif scans > MAX_SCANNED_PAGES:
            cause = _TOO_MANY_SCANS
        elif lines := ocr.recognise(page):
            return Sheet(number, page.get_height(), list(lines)), None
        else:
            cause = _NOTHING_FOUND
    grids, words = take_tables(marks.words, marks.horizontal, marks.vertical)
    return Sheet(number, marks.height, [*grids, *phrases(words)]), cause


def _is_scan(marks: Marks) -> bool:
    return marks.pictured > (_SCANNED_SHARE if marks.words else 0) and len(marks.words) <= _STAMP_WORDS


def _is_garbled(words: list[Text]) -> bool:
    unknown = sum(_UNKNOWN_LETTERS.search(word.text) is not None for word in words)
    return unknown > len(words) / 4 or devanagari.is_garbled(words)


def _texts(sheet: Sheet) -> Iterator[Text]:
    for box in sheet.boxes:
        if isinstance(box, Text):
            yield box
        else:
            cells = box.fields if isinstance(box, Form) else [cell for row in box.rows for cell in row]
            yield from (text for cell in cells for text in cell)


def _right_margin(sheets: list[Sheet]) -> float:
    """Taken from the whole document, since a page of short lines does not show it."""
    edges = sorted(max(box.right for box in sheet.boxes) for sheet in sheets if sheet.boxes)
    return edges[len(edges) * 2 // 3] if edges else 0.0


def _own_body_size(sheet: Sheet) -> float:
    """A page that is full of larger type is not a page of headings."""
    size = usual_size(_texts(sheet))
    return size if sum(len(text.text) for text in _texts(sheet) if text.size == size) > _FULL_PAGE else 0.0


def _name_pages(pages: list[int]) -> str:
    runs = [[page for _, page in run] for _, run in groupby(enumerate(pages), lambda pair: pair[1] - pair[0])]
    ranges = ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
    return f"page{'s' * (len(pages) > 1)} {ranges}"
