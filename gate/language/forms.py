"""What kind of answer an English question asks for."""

import re
from enum import StrEnum

AUXILIARY = r"(?:am|is|are|was|were|do|does|did|can|could|will|would|should|shall|may|must|has|have)(?:n['’]?t)?"
QUESTION_WORD = r"(?:what|which|who|whom|whose|when|where|why|how)(?:['’]?s)?"


class Form(StrEnum):
    QUANTITY = "quantity"
    HOW_TO = "how_to"
    WHY = "why"
    LIST = "list"
    DEFINITION = "definition"
    YES_NO = "yes_no"
    WHEN = "when"
    WHERE = "where"
    WHO = "who"
    HOW = "how"
    WHAT = "what"
    KEYWORDS = "keywords"
    STATEMENT = "statement"


_CLAUSE_START = r"(?:^|[.?!,;:] (?:so |but |and )?)"
# The first that matches wins.
_PATTERNS = {
    Form.QUANTITY: r"\bhow (?:much|many|long|often|old|far|soon|big|large|fast|quickly|early|late|high)\b"
    r"|\bwhat (?:percent\w*|amount|number|size)\b|\bwhat(?:['’]?s| is) the (?:\w+ )?(?:price|cost|fee|limit|number)\b",
    Form.HOW_TO: r"\bhow (?:to|(?:do|can|should|would|could) (?:i|we|you|one))\b|\b(?:steps|procedure|instructions)\b"
    r"|\bwhat (?:(?:do|should|can) (?:i|we)|to) do\b|^i (?:want|need|would like) to\b|\bwalk me through\b",
    Form.WHY: r"\bwhy\b|\bhow come\b|\bwhat(?:['’]?s| is) the (?:reason|point|purpose)\b",
    Form.YES_NO: rf"^{AUXILIARY}\b(?! you (?:tell|explain|know|list|show))"
    r"|[.?!,;:] (?:am|is|are|do|does|can|will|should) (?:i|we|it|you|there|that|they|my)\b",
    Form.LIST: r"\b(?:what|which) (?:\w+ ){0,2}are\b|^list\b|\b(?:what|which) (?:kinds|types|\w+s) (?:of|do|can)\b",
    Form.DEFINITION: r"^(?:what|who)(?:['’]?s| is| are) (?:an? |the )?\S+(?: \S+){0,2}$|\bwhat does .* (?:mean|do)\W*$"
    r"|\b(?:explain|describe|define|tell me about|difference between)\b",
    Form.WHEN: rf"{_CLAUSE_START}(?:\w+ )?when {AUXILIARY}\b|\b(?:what|which) (?:year|time|date|day|month|century)\b",
    Form.WHERE: rf"{_CLAUSE_START}(?:\w+ )?where",
    Form.WHO: rf"{_CLAUSE_START}(?:\w+ )?who",
    Form.HOW: r"\bhow\b",
    Form.WHAT: rf"\b{QUESTION_WORD}\b",
    Form.KEYWORDS: r"^(?!(?:i|my|it)\b)\S+(?: \S+){0,4}$",
}
_COMPILED = {form: re.compile(pattern, re.IGNORECASE) for form, pattern in _PATTERNS.items()}
_FIGURE = re.compile(
    r"\d|\b(?:one|two|three|four|five|six|seven|eight|nine|ten|twelve|twenty|thirty|hundred|thousand|million|half|once"
    r"|twice|free|unlimited|daily|weekly|monthly|yearly|annually)\b",
    re.IGNORECASE,
)
_TIME = re.compile(r"\b(?:second|minute|hour|day|week|month|year|decade|centur)\w*\b|\d:\d|\b[12]\d{3}\b", re.I)
_MONEY = re.compile(r"[$€£₹%]|\b(?:dollars?|euros?|pounds?|percent|free|no (?:charge|fee|cost))\b", re.IGNORECASE)
_ASKS_TIME = re.compile(r"\bhow (?:long|soon|fast|quickly|old)\b|\b(?:what|which) (?:year|time|date|day)\b", re.I)
_ASKS_MONEY = re.compile(r"\bhow much (?:is|are|does|do|for|will)\b|\b(?:costs?|price|fee)\b", re.IGNORECASE)


def form_of(question: str) -> Form:
    return next((form for form, pattern in _COMPILED.items() if pattern.search(question)), Form.STATEMENT)


def figure_wanted(question: str, form: Form) -> re.Pattern[str] | None:
    """What any answer must hold, where the question asks for a time, a price or another figure."""
    if form is Form.WHEN or _ASKS_TIME.search(question):
        return _TIME
    if _ASKS_MONEY.search(question):
        return _MONEY
    return _FIGURE if form is Form.QUANTITY else None


def is_off_type(span: str, wanted: re.Pattern[str] | None) -> bool:
    """A price where a time was asked for, or a time or a measure where a price was."""
    if wanted is None or wanted.search(span):
        return False
    if wanted is _MONEY:
        return bool(_TIME.search(span) or re.search(r"\d [a-z]", span))
    return wanted is _TIME and bool(_MONEY.search(span))
