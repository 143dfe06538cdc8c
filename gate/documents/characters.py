"""Bytes to text, and text to one plain spelling."""

import re
import unicodedata

from gate.documents.limits import MAX_TEXT_BYTES, check_size
from gate.errors import DocumentError

# What English and Hindi files are saved in. Given every code page to choose from, short files are misjudged.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]

_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u2060\ufeff\ud800-\udfff]")
_SUPERSCRIPT = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_LIGATURE = re.compile("[\ufb00-\ufb06]")


def decode(data: bytes) -> str:
    """The text of a file, with every line ending in a line feed."""
    from charset_normalizer import from_bytes

    check_size(len(data), MAX_TEXT_BYTES)
    match = from_bytes(data, cp_isolation=_ENCODINGS).best()
    if match is None or "\0" in str(match):
        raise DocumentError("it is not text in a known encoding; save it as UTF-8")
    return re.sub(r"\r+\n|\r", "\n", str(match).lstrip("\ufeff"))


def normalise(text: str) -> str:
    """Composed letters, no ligatures and nothing invisible. White space is kept."""
    text = _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), _INVISIBLE.sub("", text))
    return unicodedata.normalize("NFC", text.replace("\u2011", "-").replace("\u2010", "-"))


def tidy(text: str) -> str:
    """Normalised text on one line."""
    return " ".join(normalise(text).split())


def superscript(text: str) -> str:
    """Raised digits stay raised, so that a footnote mark or a power cannot pass for part of a number."""
    return text.translate(_SUPERSCRIPT)
