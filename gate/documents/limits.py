"""How much one file may hold. Past a limit it is refused before the costly work starts."""

from gate.errors import DocumentError

MEGABYTE = 1024 * 1024

MAX_FILE_BYTES = 100 * MEGABYTE
MAX_TEXT_BYTES = 20 * MEGABYTE  # formats that are all text: about three million words
MAX_UNPACKED_BYTES = 200 * MEGABYTE
MAX_WORD_XML_BYTES = 50 * MEGABYTE  # parsed whole, at some ten times its size
MAX_PAGES = 5_000
MAX_SCANNED_PAGES = 500
MAX_CELLS = 2_000_000
MAX_SITE_PAGES = 5_000
MAX_SITEMAPS = 100
MAX_SITEMAP_BYTES = 50 * MEGABYTE  # the most that the sitemap protocol allows
MAX_NESTING = 100


def check_size(size: int, limit: int, what: str = "it is") -> None:
    if size > limit:
        raise DocumentError(f"{what} larger than the limit of {limit // MEGABYTE} MB; split it into smaller files")


def check_nesting(depth: int) -> None:
    if depth > MAX_NESTING:
        raise too_deep()


def too_deep() -> DocumentError:
    return DocumentError(f"it is nested deeper than the limit of {MAX_NESTING} levels")


def check_cells(count: int) -> None:
    if count > MAX_CELLS:
        raise DocumentError(f"it has more than the limit of {MAX_CELLS:,} cells; split it into smaller files")
