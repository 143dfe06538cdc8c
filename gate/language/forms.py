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
    Form.YES_NO: rf"^{AUXILIARY}\b(?! you (?:tell|explain|know|list|show))|[.?!,;:] (?:am|is|are|do|does|can|will|should) "
    r"(?:i|we|it|you|there|that|they|my)\b",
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


def form_of(question: str) -> Form:
    return next((form for form, pattern in _COMPILED.items() if pattern.search(question)), Form.STATEMENT)
