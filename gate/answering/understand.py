"""A chat message to the questions that it holds, spelt as the documents spell."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from gate.answering.vocabulary import Vocabulary
from gate.errors import QuestionError
from gate.language.forms import AUXILIARY, QUESTION_WORD, Form, form_of
from gate.language.sentences import sentence_spans
from gate.language.words import WORD, fold, term, terms

MAX_QUESTION_CHARACTERS = 2000
MAX_QUESTIONS = 3  # in one message; what follows stays with the last
_LONGEST_STORY = 60  # words kept before the question

_GREETING = re.compile(
    r"^(?:(?:(?:hi|hello|hey|hiya|howdy|greetings)(?: there| all| team| guys| folks)?|good (?:morning|afternoon|evening)"
    r"|(?:(?:i have |got |just )?(?:a |one more |another )?(?:quick )?question)(?=[,:.!-])|ok(?:ay)?|thanks|thank you"
    r"|sorry(?: to bother you)?|excuse me|please|pls|u[mh]+|btw|also|(?:i was |just )+wondering"
    r"|(?:can|could) you (?:please )?tell me(?= (?:wh|how)))(?:\s*[,.!:;]+\s*|\s+-\s+|\s+))+",
    re.IGNORECASE,
)
_SIGN_OFF = re.compile(
    r"(?:[\s,]+(?:many thanks|thanks(?: a lot| in advance)?|thank you|thx|cheers|please|pls)[.!?]*)$", re.I
)
_OPENS_QUESTION = re.compile(rf"(?:(?:and|also|so|but),? )*(?:{QUESTION_WORD}|{AUXILIARY})\b", re.IGNORECASE)
_JOINED_QUESTION = re.compile(
    rf",? (?:and|also|plus)(?: also)?,? (?=(?:{QUESTION_WORD}(?: \w+){{0,2}} {AUXILIARY}|whats|what['’]s|how to"
    rf"|(?:can|do|should|will|does|is|are) (?:i|we|you|there))\b)",
    re.IGNORECASE,
)
_HOW_TO = re.compile(r"^how (?:to|can i)\b", re.IGNORECASE)
_SHORTHAND = {"u": "you", "ur": "your", "r": "are", "i": "I", "im": "I'm", "whats": "what is", "wat": "what"}
_LOOSE_WORD = re.compile(r"(?<![\w@/\\.<=$#-])[^\W\d_]+(?![\w@/\\>=&-]|[.'’]\w)")


@dataclass(frozen=True)
class Ask:
    """One reading of one question."""

    text: str
    own: str  # the user's own words, which lack what a follow-up takes from the turn before
    mended: int = 0  # typos

    @cached_property
    def form(self) -> Form:
        return form_of(self.own if form_of(self.own) is not Form.KEYWORDS else self.text)

    @cached_property
    def terms(self) -> list[str]:
        return list(dict.fromkeys(terms(self.text)))

    @cached_property
    def names(self) -> set[str]:
        """Terms that are capitalised or hold a digit: the ones for which no synonym will do."""
        words = WORD.findall(self.text)
        return {found for word in words[1:] if not word.islower() and (found := term(word))}


def check_question(text: str) -> str:
    """The text with plain spaces and no control characters."""
    if len(text) > MAX_QUESTION_CHARACTERS:
        raise QuestionError(f"The question is too long: the limit is {MAX_QUESTION_CHARACTERS:,} characters.")
    kept = (
        char
        for char in text
        if char.isspace() or unicodedata.category(char) not in ("Cc", "Cs") and char not in "\u200b\ufeff"
    )
    if not (cleaned := " ".join(unicodedata.normalize("NFC", "".join(kept)).split())):
        raise QuestionError("The question is empty.")
    return cleaned


def questions_in(message: str) -> list[str]:
    """Each question of a message, without greetings. A story stays with the question that follows it."""
    message = _SIGN_OFF.sub("", _GREETING.sub("", message)) or message
    parts: list[str] = []
    story = ""
    for start, end in sentence_spans(message):
        sentence = message[start:end]
        if not (sentence.endswith("?") or _OPENS_QUESTION.match(sentence)):
            story += f"{sentence} "
            continue
        first, *others = _JOINED_QUESTION.split(sentence) if _OPENS_QUESTION.match(sentence) else [sentence]
        parts += [" ".join([*story.split()[-_LONGEST_STORY:], first]), *others]
        story = ""
    parts[-1:] = [" ".join([*parts[-1:], story]).strip()]
    parts = [part for part in parts if terms(part)] or [message]
    return parts if len(parts) <= MAX_QUESTIONS else [*parts[: MAX_QUESTIONS - 1], " ".join(parts[MAX_QUESTIONS - 1 :])]


def without_story(question: str) -> str | None:
    """The last sentence alone, where it is a question and something comes before it."""
    spans = sentence_spans(question)
    last = question[spans[-1][0] :]
    return last if len(spans) > 1 and _OPENS_QUESTION.match(last) else None


def tidied(question: str, vocabulary: Vocabulary, is_common_word: Callable[[str], bool]) -> Ask:
    """Typos mended, capitals as in the documents, and punctuated as the models learnt their questions."""
    mended = 0
    words = [word for word in WORD.findall(question) if word.isalpha()]
    if len(words) > 1 and (question.isupper() or (len(words) > 3 and all(word[0].isupper() for word in words))):
        question = question.lower()

    def spelt(match: re.Match[str]) -> str:
        nonlocal mended
        word = match[0]
        if word in _SHORTHAND:
            return _SHORTHAND[word]
        found = term(word)
        could_be_typo = word.islower() or (word.istitle() and (match.start() == 0 or len(word) > 5))
        is_inflection = found is not None and found != fold(word) and found in vocabulary
        if found and could_be_typo and not is_inflection and not _is_english(fold(word), is_common_word):
            word = vocabulary.mended(word)
            mended += word != match[0]
        return vocabulary.as_written(word) if word.islower() else word

    text = _HOW_TO.sub("How do I", _LOOSE_WORD.sub(spelt, question)).rstrip(" ?!.") or question
    text = text[0].upper() + text[1:] + "?"
    return Ask(text, text, mended)


def _is_english(word: str, is_common_word: Callable[[str], bool]) -> bool:
    stems = [word.removesuffix(ending) for ending in ("s", "ed", "ing", "ly", "able") if len(word) > len(ending) + 3]
    return any(map(is_common_word, [word, *stems]))
