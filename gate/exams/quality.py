"""What a question must be like to enter the bank, as far as its wording shows."""

import re
from collections.abc import Iterable
from functools import lru_cache

from gate.exams.answers import TIME_UNIT, Answer, AnswerType
from gate.exams.items import Item, Kind
from gate.exams.restating import restates
from gate.language.forms import AUXILIARY
from gate.language.words import WORD, term, terms

_POINTS_OUTSIDE = re.compile(
    r"\b(?:he|she|his|her|him|this|these|those|here|above|below|following|earlier|later|previous(?:ly)?|aforementioned"
    r"|such(?! as)|the (?:passage|text|paragraph|author|latter|former|same|other|first|second|next|rest)|also|another"
    r"|(?<!\ban )(?<!any )(?<!or )(?<!and )other|(?:in|of|for|to|do|doing|on|at|with|by) (?:that|so|both|either)"
    r"|(?:lines?|method|option|rule|case) \d\w*|part [IV]+|otherwise|again|instead|further"
    rf"|the \d+ {TIME_UNIT}(?! (?:of|from|before|after|that))"
    r"|the (?:issue|problem|program|case|situation|option|item|result)(?! (?:of|that|for)))\b",
    re.IGNORECASE,
)
_FOLLOWS_ON = re.compile(
    r"(?:It|Its|They|Their|That|But|And|Or|So|Then|Thus|Hence|However|Therefore|Additionally|Similarly|Likewise|Finally"
    r"|Alternatively|Furthermore|Moreover|Consequently|Conversely|Note|Both|Neither|Other|Others|Some|Yes|No|Now|Next"
    r"|For (?:example|instance)|In (?:addition|fact|other|particular|contrast)|As a result|If (?:not|so)"
    r"|Further|Alternately|Even|Much"
    rf"|Select|Click|The (?:most \w+ |current )?[a-z]+(?:,| {AUXILIARY}))(?!\w)"
)
_CONNECTIVE = re.compile(
    r"^(?:However|Additionally|Also|Further(?:more)?|Moreover|Similarly|Finally|In addition|In fact|Remember), "
    r"|^(?:Note|Caution|Tip|Important|Attention): |^Note that |(?<!but) also\b"
)
_PRONOUN = re.compile(r"\b(?:it|its|they|them|their)\b", re.IGNORECASE)
_TERMS_BEFORE_PRONOUN = 3  # with fewer, what it stands for is not in the sentence
_LIST_BEFORE = re.compile(r"\b(?:such as|e\.g\.|like|for example|including)\b[^.;)]*$|(?:\band|\bor|,) (?:\w+ )?$")
_LIST_AFTER = re.compile(r",? (?:and|or)\b|, (?:\w+ ){0,2}\w+(?:,| and| or)")
_COUNTS_A_LIST = re.compile(rf"(?:two|three|four|five)(?! {TIME_UNIT})\b.*")
_FEWEST_TERMS = 6  # around a blank
_FEWEST_TERMS_AROUND_FIGURE = 4
_SAME_QUESTION = 0.8  # of the terms of two questions
_SAME_QUESTION_AND_FIGURE = 0.4


def stands_alone(text: str) -> bool:
    """Whether a sentence or a question means the same without the text around it."""
    pronoun = _PRONOUN.search(text)
    dangles = pronoun and len(terms(text[: pronoun.start()])) < _TERMS_BEFORE_PRONOUN
    return not (dangles or _POINTS_OUTSIDE.search(text) or _FOLLOWS_ON.match(text))


def without_connective(text: str) -> str:
    """ "However, fees also apply" as "Fees apply": these words tie a sentence to the last one, and add no fact."""
    bare = _CONNECTIVE.sub("", text)
    return bare[:1].upper() + bare[1:]


def gives_away(question: str, answer: str) -> bool:
    """Whether the question holds half of the answer or an acronym in it, or spells out its initials."""
    own = set(terms(answer))
    figures = {word for word in own if word[0].isdigit()}
    telling = figures or own
    initials = "".join(word[0] for word in WORD.findall(question) if term(word)).upper()
    abbreviation = "".join(word[0] for word in WORD.findall(answer) if term(word)).upper()
    return (
        2 * len(telling & set(terms(question))) >= len(telling)
        or (len(abbreviation) > 1 and bool(re.search(rf"\b{abbreviation}s?\b", question)))
        or bool(set(re.findall(r"[A-Z]{3,}", answer)) & set(WORD.findall(question)))
        or (answer.isupper() and len(answer) > 2 and answer in initials)
    )


def makes_a_blank(answer: Answer) -> bool:
    """Whether the rest of the sentence is a whole statement that pins this one answer down."""
    rest = f"{answer.before} {answer.after}"
    return (
        answer.type in (AnswerType.DATE, AnswerType.NUMBER, AnswerType.TERM, AnswerType.NAME, AnswerType.KEY_PHRASE)
        and stands_alone(without_connective(answer.statement.text))
        and len(set(terms(rest))) >= (_FEWEST_TERMS_AROUND_FIGURE if answer.is_figure else _FEWEST_TERMS)
        and not _is_one_of_several(answer)
        and not re.match(r" \((?:about )?[$€£₹]?\d", answer.after)  # "3 weeks (15 days)"
        and not _COUNTS_A_LIST.fullmatch(answer.text)
        and not gives_away(rest, answer.text)
    )


def is_fit(question: str, answer: Answer) -> bool:
    return stands_alone(question) and not gives_away(question, answer.text) and restates(question, answer)


def is_duplicate(item: Item, others: Iterable[Item]) -> bool:
    """The same source, nearly the same question, or the same answer; many facts may share a figure, though."""
    asked, answer = _term_set(item.question), _term_set(item.answer)
    same_answer_limit = _SAME_QUESTION_AND_FIGURE if item.answer.lstrip("$€£₹")[:1].isdigit() else 0
    for other in others:
        if (item.kind is Kind.ESSAY) == (other.kind is Kind.ESSAY):
            also = _term_set(other.question)
            limit = same_answer_limit if answer == _term_set(other.answer) else _SAME_QUESTION
            if item.quote == other.quote or len(asked & also) >= limit * len(asked | also):
                return True
    return False


def _is_one_of_several(answer: Answer) -> bool:
    """Another example, or another member of the list, would fill its place as well."""
    if answer.is_figure:
        return False
    return bool(_LIST_BEFORE.search(answer.before) or _LIST_AFTER.match(answer.after))


@lru_cache(maxsize=1 << 16)
def _term_set(text: str) -> frozenset[str]:
    return frozenset(terms(text))
