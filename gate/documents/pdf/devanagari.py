"""Mends Hindi text that a PDF stores in the order of its glyphs, and notices text that is past mending."""

import re
from dataclasses import replace

from gate.documents.pdf.boxes import Text

_CONSONANT = "[\u0915-\u0939\u0958-\u095f]\u093c?"
_SIGN = "[\u0901-\u0903\u093c\u093e-\u094d]"
_VOWEL_SIGN = "[\u093e-\u094c]"
_SHORT_I = "\u093f"  # drawn before the consonants that it is spoken after
_SHORT_I_FIRST = re.compile(f"{_SHORT_I}((?:{_CONSONANT}\u094d)*{_CONSONANT})")
_LETTERS = re.compile("[\u0900-\u0963]+")
_ILL_FORMED = re.compile(f"^{_SIGN}|{_VOWEL_SIGN}{{2}}|\u094d{_VOWEL_SIGN}|{_VOWEL_SIGN}\u094d|[\u0900-\u0963]\ufffd")
_GARBLED_SHARE = 0.05
_FEWEST_GARBLED = 3


def is_devanagari(text: str) -> bool:
    return _LETTERS.fullmatch(text) is not None


def in_spoken_order(words: list[Text]) -> list[Text]:
    """No word starts with the short i in spoken order, and none ends with it in the order of glyphs."""
    starts = sum(word.text.startswith(_SHORT_I) for word in words)
    if starts <= sum(word.text.endswith(_SHORT_I) for word in words):
        return words
    return [replace(word, text=_SHORT_I_FIRST.sub(rf"\1{_SHORT_I}", word.text)) for word in words]


def is_garbled(words: list[Text]) -> bool:
    hindi = [word.text for word in words if _LETTERS.search(word.text)]
    return sum(_ILL_FORMED.search(text) is not None for text in hindi) >= max(
        _FEWEST_GARBLED, _GARBLED_SHARE * len(hindi)
    )
