"""Whether a question is its sentence turned round. A small generator's freer wordings are mostly garbled or untrue."""

import re

from gate.exams.answers import TIME_UNIT, Answer, AnswerType
from gate.language.forms import AUXILIARY
from gate.language.words import NEGATION, WORD, fold, term, terms
from gate.questions.wording import is_well_formed

_SUBCLAUSE = re.compile(
    r"\b(?:that|which|who|whose|if|when|where|whether|because|unless|while|although|since|until|except|but|such as"
    r"|including|like|even|particularly|especially|and|or|so)\b",
    re.IGNORECASE,
)
_THING = r"(?:(?:in|on|by|for|to|at|from|under) )?(?:(?:what|which)(?: (?:type|kind) of)?|who|where)"
# How a question for each type of answer may go. The groups are what it must take from the sentence.
_FRAMES = {
    kind: re.compile(pattern, re.IGNORECASE)
    for kind, pattern in {
        AnswerType.DATE: r"(?:when|(?:(?:in|on|by) )?(?:what|which) (?:year|date)) (.+)",
        AnswerType.NUMBER: r"(?:how (?:many|much(?! of)|long|often|old)|what percent(?:age)?(?: of)?|when) (.+)",
        AnswerType.MEANING: r"what (?:is|are) (.+)|what does (.+) (?:mean|refer to)",
        AnswerType.REASON: r"why (.+)",
        AnswerType.MEANS: r"how (?!many|much|long)(.+)",
        AnswerType.CONSEQUENCE: r"what (?:happens|will happen|(?:should|must|can|do) (?:you|we) (?:need to )?do)"
        r" ((?:if|when|once|to) .+)"
        r"|((?:if|when|once) .+), what (?:happens|will happen|(?:should|must|can) you do)|how (?:do|can) you (.+)",
        AnswerType.CONDITION: r"when (.+)",
        AnswerType.ACTION: r"what ((?:must|should|shall|is|are) .+?) do\b(.*)",
    }.items()
}
_ANY_THING = re.compile(rf"{_THING} (.+)", re.IGNORECASE)
_MOVES_IN_QUESTIONS = re.compile(rf"{AUXILIARY}|cannot|an?|the|that|any|all")
_PREPOSITION = re.compile(
    r"\b(in|on|at|of|by|for|from|with|to|as|under|through|into)(?: (?:an?|the|your|its|their|our))? $"
)
_LOST_MODAL = re.compile(r"\b(?:do|does|did) (?:(?!to |if |when )\S+ ){1,5}be\b")  # "When does it be paid?"
_BOUNDARY = re.compile(r"[,;:] | ?[—–] ?")
_DEFINING = frozenset(terms("means refers defined"))
_MOST_PIECES = 3
_LEAST_OF_CLAUSE = 0.6  # of its terms; a question that leaves out more has lost its subject or object
_LEAST_OF_CONDITION = 0.75
_FEWEST_TERMS = 3


def can_be_asked_for(answer: Answer) -> bool:
    """English cannot ask for a part of a subordinate clause or of a list, and the generator garbles the attempt."""
    if answer.type in (AnswerType.CONSEQUENCE, AnswerType.MEANING):
        return True
    is_conditional = re.match(
        r"(?:If|When|Once|Unless|Where|For|While|Although|As|By|In most|\w+ing (?:with|in|on))\b", answer.before
    )
    is_command = re.fullmatch(r"(?!(?:In|On|The|An?) )\w+ (?:an? |the |your )?", answer.before)
    is_limit = answer.before.endswith((" than ", " times "))
    return not (is_conditional or is_command or is_limit) and not _SUBCLAUSE.search(_clause(answer)[0])


def restates(question: str, answer: Answer) -> bool:
    frame = _FRAMES.get(answer.type, _ANY_THING).fullmatch(question[:-1])
    if frame is None or not question.endswith("?") or _LOST_MODAL.search(question):
        return False
    body = " ".join(filter(None, frame.groups()))
    if answer.type is AnswerType.MEANING:
        return bool(terms(body)) and terms(body) == [own for own in terms(answer.before) if own not in _DEFINING]
    if answer.type is AnswerType.CONSEQUENCE:
        if "happen" not in question and not _is_something_to_do(answer.text):
            return False
        return _covers(body, answer.before, _LEAST_OF_CONDITION) and _pieces(body, answer.before) <= _MOST_PIECES
    before, after = _clause(answer)
    if not is_well_formed(question, answer.statement.text):
        return False
    if answer.type is AnswerType.NUMBER:
        # "How much is the fee for ...?" seldom follows the order of its sentence, and is right all the same.
        return _asks_in_unit(question, answer) and _covers(body, f"{before} {after}", _LEAST_OF_CLAUSE / 2)
    if answer.type is AnswerType.REASON and not terms(f"{before} {after}"):
        after = answer.after
    return (
        _covers(body, f"{before} {after}", _LEAST_OF_CLAUSE)
        and _keeps_preposition(question, before)
        and {*terms(before)[-1:], *terms(after)[:1]} <= set(terms(body))
        and _pieces(body, f"{answer.before} {answer.after}") <= _MOST_PIECES - (answer.type is AnswerType.ACTION)
    )


def _is_something_to_do(clause: str) -> bool:
    is_command = term(clause.split()[0]) is not None
    return is_command or bool(re.match(r"you (?:must|should|can|may|need to) (?!receive|not\b)", clause))


def _covers(body: str, source: str, share: float) -> bool:
    asked, own = set(terms(body)), set(terms(source))
    agrees = bool(NEGATION.search(body)) == bool(NEGATION.search(source))
    return agrees and len(asked) >= _FEWEST_TERMS and len(asked & own) >= max(2, share * len(own))


def _keeps_preposition(question: str, before: str) -> bool:
    """ "What is it stored?" is no question for "It is stored in a vault."; "Where is it stored?" is."""
    preposition = _PREPOSITION.search(before)
    if preposition is None:
        return not question.lower().startswith("where")
    asks = question.lower()
    if asks.startswith(("when", "where")):
        return preposition[1] in ("in", "on", "at")
    return asks.startswith(f"{preposition[1]} ") or asks.endswith(f" {preposition[1]}?") or preposition[1] == "by"


def _asks_in_unit(question: str, answer: Answer) -> bool:
    asks = question.lower()
    if re.search(r"\b(?:after|before|within|every|by|until)(?: every| the)? $", answer.before, re.IGNORECASE):
        return asks.startswith(("when", "how often"))
    if re.search(r"[$€£₹]", answer.text):
        return asks.startswith("how much")
    if re.search(r"%|percent", answer.text):
        return asks.startswith(("how much", "what percent"))
    if asks.startswith("how many"):
        return terms(asks)[0] in terms(answer.text)[1:] + terms(answer.after)[:1]
    return bool(re.search(TIME_UNIT, answer.text) and re.match(r"how long (?:is|are) |how long .* last\?", asks))


def _clause(answer: Answer) -> tuple[str, str]:
    """The words before and after the answer, as far as the nearest punctuation."""
    before, after = (re.sub(r"\([^()]*\)", "", part) for part in (answer.before, answer.after))
    return _BOUNDARY.split(before)[-1], _BOUNDARY.split(after)[0]


def _pieces(text: str, source: str) -> int:
    """How many unbroken runs of the source it takes to spell the text; too many if the source lacks a word."""
    words, known = _skeleton(text), _skeleton(source)
    if not set(words) <= set(known):
        return _MOST_PIECES + 1
    joined, pieces, start = f" {' '.join(known)} ", 1, 0
    for end in range(len(words)):
        if f" {' '.join(words[start : end + 1])} " not in joined:
            pieces, start = pieces + 1, end
    return pieces


def _skeleton(text: str) -> list[str]:
    words = (fold(word) for word in WORD.findall(text))
    return [term(word) or word for word in words if not _MOVES_IN_QUESTIONS.fullmatch(word)]
