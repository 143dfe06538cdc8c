"""Completes a follow-up from the question before it, and leaves a new topic alone."""

import re
from dataclasses import replace
from itertools import pairwise

from gate.answering.corpus import Corpus
from gate.answering.understand import Ask
from gate.language.forms import AUXILIARY, QUESTION_WORD
from gate.language.words import WORD, term, terms
from gate.models.encoder import Encoder

_FRAGMENT = re.compile(
    rf"(?:(?:and |but |so )?(?:what|how) about|(?:and|or|same) (?:for|with)|and|or) "
    rf"(?!{QUESTION_WORD}\b|{AUXILIARY}\b)(.+)\?",
    re.IGNORECASE,
)
_CONNECTIVE = re.compile(r"(?:and|but|so|then|what if)\b,? ?", re.IGNORECASE)
_DUMMY_SUBJECT = re.compile(
    r"\b(?:is it|it is|it['’]?s) (?:possible|ok|okay|true|safe|allowed|necessary|normal|fine) (?:to|that|if|for)\b"
    r"|\bit (?:take|cost)s? (?:to|for)\b|\b(?:is|are) there\b",
    re.IGNORECASE,
)
_PRONOUN = re.compile(
    r"\b(?:it|its|they|them|their|he|she|him|his|her|those|these)\b"
    r"|\b(?:that|this|one|there|then)(?=\?| (?:one|cost|work|mean|take|apply|include|be|have|for|in|on|to)\b)"
    r"|(?:(?<=\bis )|(?<=\bdoes )|(?<=\bwill ))(?:that|this)\b",
    re.IGNORECASE,
)
_ASKED_FOR = {"cost", "costs", "price", "fee", "long", "often", "take", "last"}  # these stay when the subject changes
_MOST_OWN_TERMS = 5  # a question with more says enough by itself
_MOST_BORROWED = 6


def readings(ask: Ask, previous: Ask | None, corpus: Corpus, encoder: Encoder) -> list[Ask]:
    """The ways to read a question, in the order in which to try them."""
    if previous is None:
        return [ask]
    if fragment := _FRAGMENT.fullmatch(ask.text):
        alone = [ask] if len(terms(fragment[1])) > 1 else []
        return [replace(ask, text=_swapped(previous.text, fragment[1], corpus, encoder), own=fragment[1]), *alone]
    borrowed = _topic(previous.text, ask)
    if not borrowed or len(ask.terms) > _MOST_OWN_TERMS:
        return [ask]
    text = (
        _CONNECTIVE.sub("", ask.text, 1)
        if _CONNECTIVE.match(ask.text) and not ask.text.startswith("What")
        else ask.text
    )
    text = text[0].upper() + text[1:]
    completed = replace(ask, text=f"{text.removesuffix('?')} ({borrowed})?")
    pronoun = _PRONOUN.search(_DUMMY_SUBJECT.sub(lambda match: " " * len(match[0]), text))
    if pronoun and len(terms(text[: pronoun.start()])) <= 1:
        return [completed]
    if pronoun or _CONNECTIVE.match(ask.text):
        return [ask, completed] if len(ask.terms) > 2 else [completed, ask]
    is_bare = len(ask.terms) <= 1 and re.match(r"(?:how (?:much|many|long|often)|when|why|where)\b", text, re.I)
    return [completed, ask] if is_bare else [ask]


def _phrases(text: str) -> list[tuple[int, int]]:
    """Each content word, and each pair of them side by side."""
    words = [word.span() for word in WORD.finditer(text) if term(word[0])]
    return words + [(first[0], second[1]) for first, second in pairwise(words) if second[0] == first[1] + 1]


def _swapped(previous: str, fragment: str, corpus: Corpus, encoder: Encoder) -> str:
    """The previous question with the fragment in place of its likest phrase, or added where none is like it."""
    spans = _phrases(previous)
    words = [word for word in WORD.finditer(fragment) if term(word[0])]
    if not spans or not words:
        return previous
    core = fragment[words[0].start() : words[-1].end()]
    if len(words) <= 3 and not re.match(r"(?:if|when)\b", fragment, re.IGNORECASE):
        vectors = encoder.encode([core, *(previous[start:end] for start, end in spans)])
        # A name gives way to a name, a number to a number, and a word to one that the documents put in its place.
        likeness = [
            float(vector @ vectors[0])
            + 0.5 * (_look(previous[start:end]) == _look(core) != "plain")
            + 0.4 * _fits(core, previous[end:], corpus)
            - 0.1 * abs(len(previous[start:end].split()) - len(words))
            - 0.3 * (previous[start:end].lower() in _ASKED_FOR and core.lower() not in _ASKED_FOR)
            for vector, (start, end) in zip(vectors[1:], spans, strict=True)
        ]
        if max(likeness) > 0.25:
            start, end = spans[likeness.index(max(likeness))]
            return previous[:start] + core + previous[end:]
    return f"{previous.removesuffix('?')} {fragment}?"


def _fits(phrase: str, after: str, corpus: Corpus) -> bool:
    following = terms(" ".join(after.split()[:1]))
    return bool(following) and corpus.has_phrase(terms(phrase) + following)


def _look(phrase: str) -> str:
    if any(map(str.isdigit, phrase)):
        return "number"
    return "name" if all(word[0].isupper() for word in phrase.split()) else "plain"


def _topic(previous: str, ask: Ask) -> str:
    words = [word for word in WORD.findall(previous) if (found := term(word)) and found not in ask.terms]
    return " ".join(words[-_MOST_BORROWED:])
