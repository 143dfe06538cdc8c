"""The English word list."""

from functools import cache

from spellchecker import SpellChecker


@cache
def english() -> SpellChecker:
    return SpellChecker(language="en")
