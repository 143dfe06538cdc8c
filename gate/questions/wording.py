"""Whether a generated question is fit to show."""

import re
from collections import Counter

from gate.language.words import terms

_OPENING = re.compile(
    r"(?:\w+ )?(?:wh(?:at|ich|o|om|ose|en|ere|y)|how)\b|(?:can|do|does|is|are|will|should)\b", re.IGNORECASE
)
_NOT_ALONE = re.compile(
    r"\b(?:he|she|his|her|him|they|this|these|those|following|above|below|passage|paragraph|sentence|author|narrator"
    r"|article|context|how would you|the name of the (?:person|company|thing|item))\b",
    re.IGNORECASE,
)
# Words that any question may bring with it.
_FRAME = frozenset(
    terms(
        "name type called long often year date time number amount cost price process purpose happen use best first "
        "step reason mean take go make find main one example percentage minimum maximum"
    )
)


def is_well_formed(question: str, source: str) -> bool:
    """A whole question that stands alone, does not stutter, and brings in nothing that its source lacks."""
    counts = Counter(terms(question))
    topic = counts.keys() - _FRAME
    return (
        question.endswith("?")
        and bool(_OPENING.match(question))
        and not _NOT_ALONE.search(question)
        and len(topic) >= 2
        and counts.total() == len(counts)
        and len(topic - set(terms(source))) <= len(topic) // 5
    )
