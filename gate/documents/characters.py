"""Bytes to text, and text to one plain spelling."""

import re
import unicodedata

from gate.documents.limits import MAX_TEXT_BYTES, check_size
from gate.errors import DocumentError

_CONTROL = re.compile("[\x00-\x08\x0e-\x1f]")
_MOST_CONTROLS = 0.02  # of the characters; a stray one is no sign of a binary file
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u2060\ufeff\ud800-\udfff]")
_SUPERSCRIPT = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_COMPOSABLE = re.compile("[^\u0958-\u095f]+")  # NFC would take these Hindi letters apart, and change quotes
_LIGATURE = re.compile("[\ufb00-\ufb06]")


def decode(data: bytes, declared: str | None = None) -> str:
    """The text of a file, with line feeds for line ends and plain spaces for unbreakable ones."""
    from bs4.dammit import UnicodeDammit

    check_size(len(data), MAX_TEXT_BYTES)
    # A byte order mark decides, then the first of these that fits. Statistical guessing misreads short files.
    legacy = declared if declared and declared not in ("iso-8859-1", "latin1") else "cp1252"  # as browsers do
    text = UnicodeDammit(data, user_encodings=["utf-8", legacy, "cp1252"]).unicode_markup or ""
    text = _COLOUR_CODE.sub("", text)
    if len(_CONTROL.findall(text)) > _MOST_CONTROLS * len(text) + 1:
        raise DocumentError("it is not text in a known encoding; save it as UTF-8")
    return re.sub(r"\r\r?\n|\r", "\n", text.lstrip("\ufeff")).replace("\0", "").replace("\xa0", " ")


def normalise(text: str) -> str:
    """Composed letters, no ligatures and nothing invisible. White space is kept."""
    text = _LIGATURE.sub(
        lambda found: unicodedata.normalize("NFKC", found[0]), _INVISIBLE.sub("", _COLOUR_CODE.sub("", text))
    )
    text = text.replace("\u2011", "-").replace("\u2010", "-")
    return _COMPOSABLE.sub(lambda found: unicodedata.normalize("NFC", found[0]), text)


def tidy(text: str) -> str:
    """Normalised text on one line."""
    return " ".join(normalise(text).split())


def superscript(text: str) -> str:
    """Raised digits stay raised, so that a footnote mark or a power cannot pass for part of a number."""
    return text.translate(_SUPERSCRIPT)
