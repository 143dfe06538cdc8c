"""A page's address gives that page; a sitemap's gives the pages that it lists."""

import codecs
import re
import zlib
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import TYPE_CHECKING
from urllib.parse import unquote, urldefrag, urlsplit

from gate.documents.limits import MAX_SITE_PAGES, MAX_SITEMAP_BYTES, MAX_SITEMAPS, check_size
from gate.documents.reading import SUFFIXES
from gate.errors import DocumentError

if TYPE_CHECKING:
    from gate.documents.fetching import Fetched, Site

_SUFFIX_OF = {
    "application/json": ".json",
    "application/pdf": ".pdf",
    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": ".xlsx",
    "application/vnd.openxmlformats-officedocument.wordprocessingml.document": ".docx",
    "application/xhtml+xml": ".html",
    "text/csv": ".csv",
    "text/html": ".html",
    "text/markdown": ".md",
    "text/tab-separated-values": ".tsv",
}
_BINARY = (".pdf", ".docx", ".xlsx")
_SITEMAP = re.compile(rb"(?:\xef\xbb\xbf)?\s*(?:<[?!][^>]*>\s*)*<(?:\w+:)?(?:urlset|sitemapindex)\b")
_BYTE_ORDER_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


@dataclass(frozen=True)
class Page:
    url: str
    name: str  # its suffix tells the format
    data: bytes
    error: str | None = None


def is_url(text: str) -> bool:
    return text.lower().startswith(("http://", "https://"))


def crawl(url: str) -> Iterator[Page]:
    """Raises DocumentError, before the first page, if the start or any sitemap under it cannot be read."""
    from gate.documents.fetching import DisallowedError, Site  # slow to import, and most runs have no address

    url = urldefrag(url).url if _is_well_formed(url) else ""
    if not url:
        raise DocumentError("it is not a valid web address")
    with closing(Site(url)) as site:
        start = site.fetch(url)
        if (sitemap := _as_sitemap(start)) is None:
            yield _page(url, start)
            return
        seen: set[str] = set()
        for address in _listed_pages(site, url, sitemap):
            try:
                fetched = site.fetch(address)
            except DisallowedError:
                continue
            except DocumentError as error:
                yield Page(address, _name(address, ".html"), b"", str(error))
                continue
            if fetched.url not in seen:  # several addresses may redirect to one page
                seen.add(fetched.url)
                yield _page(address, fetched)


def _is_well_formed(url: str) -> bool:
    try:
        return is_url(url) and bool(urlsplit(url).hostname) and urlsplit(url).port != 0
    except ValueError:
        return False


def _as_sitemap(fetched: "Fetched") -> bytes | None:
    data = fetched.data
    if data.startswith(b"\x1f\x8b"):
        try:
            data = zlib.decompressobj(wbits=31).decompress(data, MAX_SITEMAP_BYTES + 1)
        except zlib.error as error:
            raise DocumentError("it is a corrupt gzip file") from error
    if not _SITEMAP.match(data[:4096]):
        return None
    check_size(len(data), MAX_SITEMAP_BYTES, "the sitemap is")
    return data


def _listed_pages(site: "Site", url: str, sitemap: bytes) -> list[str]:
    pages: dict[str, None] = {}
    sitemaps = [url]
    for address in sitemaps:  # grows as indexes are read
        try:
            markup = sitemap if address == url else _as_sitemap(site.fetch(address))
            is_index, locations = _locations(markup or b"")
        except DocumentError as error:
            raise DocumentError(f"the sitemap {address} cannot be read: {error}") from error
        for location in filter(site.holds, locations):
            if not is_index:
                pages[urldefrag(location).url] = None
            elif location not in sitemaps:
                sitemaps.append(location)
            if len(pages) > MAX_SITE_PAGES or len(sitemaps) > MAX_SITEMAPS:
                limit = f"{MAX_SITE_PAGES:,} pages in {MAX_SITEMAPS} sitemaps"
                raise DocumentError(f"it lists more than the limit of {limit}; give a smaller sitemap")
    if not pages:
        raise DocumentError("the sitemap lists no pages on its own host")
    return list(pages)


def _locations(sitemap: bytes) -> tuple[bool, list[str]]:
    from lxml import etree

    try:
        root = etree.fromstring(sitemap.lstrip(), etree.XMLParser(resolve_entities=False))
    except etree.XMLSyntaxError as error:
        raise DocumentError("it is not a valid sitemap") from error
    return root.tag.endswith("sitemapindex"), [(place.text or "").strip() for place in root.iterfind("*/{*}loc")]


def _page(url: str, fetched: "Fetched") -> Page:
    suffix = _SUFFIX_OF.get(fetched.content_type)
    if suffix is None:  # servers give vague types to files that they do not know
        written = PurePosixPath(urlsplit(fetched.url).path).suffix.lower()
        suffix = written if written in SUFFIXES else ".txt" if fetched.content_type == "text/plain" else None
    if suffix is None:
        return Page(url, _name(url, ".html"), b"", f"its format ({fetched.content_type}) is not supported")
    return Page(url, _name(url, suffix), fetched.data if suffix in _BINARY else _in_unicode(fetched))


def _in_unicode(fetched: "Fetched") -> bytes:
    """The bytes with a byte order mark, which outranks any other claim about their encoding."""
    if not fetched.charset or fetched.data.startswith(_BYTE_ORDER_MARKS):
        return fetched.data
    try:
        is_latin = codecs.lookup(fetched.charset).name in ("iso8859-1", "ascii")  # browsers read both as cp1252
        return fetched.data.decode("cp1252" if is_latin else fetched.charset, "replace").encode("utf-8-sig")
    except (LookupError, ValueError):
        return fetched.data


def _name(url: str, suffix: str) -> str:
    address = urlsplit(url)
    name = PurePosixPath(unquote(address.path)).name or address.hostname or "page"
    return name if name.lower().endswith(suffix) else name + suffix
