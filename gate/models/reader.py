"""The span of a text that answers a question, by a BERT reader."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from tokenizers import Encoding, Tokenizer

from gate.models.network import Floats, Network

_WINDOW = 384  # tokens
_OVERLAP = 96
_LONGEST_QUESTION = 96
_LONGEST_ANSWER = 48
_WORD_OR_FIGURE = re.compile(r"(?:(?<!\w)[-+−])?[$€£₹]?\w+(?:(?<=\d)[.,:/–-]\d\w*)*%?")


@dataclass(frozen=True)
class Query:
    question: str
    text: str
    answer_from: int = 0  # the characters before this are context only, such as a heading


@dataclass(frozen=True)
class Span:
    start: int  # counted from `answer_from`
    end: int
    logit: float
    margin: float  # over "no answer"
    share: float  # of the probability of all spans


NO_SPAN = Span(0, 0, -20.0, -30.0, 0.0)


class Reader:
    def __init__(self, tokenizer: Tokenizer, network: Network) -> None:
        self._tokenizer, self._network = tokenizer, network

    def read(self, queries: Sequence[Query]) -> list[Span]:
        """The best span of each text. A text longer than the model's window is read in overlapping parts."""
        windows = [(index, window) for index, query in enumerate(queries) for window in self._windows(query)]
        outputs = self._network.forward([window for _, window in windows])
        best = [NO_SPAN] * len(queries)
        for (index, window), logits in zip(windows, outputs, strict=True):
            best[index] = max(best[index], _best_span(queries[index], window, logits), key=lambda span: span.margin)
        return best

    def is_name(self, word: str) -> bool:
        """Whether the model met this word far more often with a capital. Token ids rise with rarity."""
        lower, capital = (
            self._tokenizer.encode(f" {form}", add_special_tokens=False).ids for form in (word, word.title())
        )
        return len(capital) == 1 and (len(lower) > 1 or 2 * capital[0] < lower[0])

    def _windows(self, query: Query) -> list[Encoding]:
        question = self._tokenizer.encode(query.question, add_special_tokens=False)
        if len(question) > _LONGEST_QUESTION:
            kept = query.question[question.offsets[-_LONGEST_QUESTION][0] :]
            question = self._tokenizer.encode(kept, add_special_tokens=False)
        room = _WINDOW - len(question) - self._tokenizer.num_special_tokens_to_add(True)
        whole = self._tokenizer.encode(query.text, add_special_tokens=False).offsets
        windows = []
        for first in range(0, max(1, len(whole) - _OVERLAP), room - _OVERLAP):
            window = self._tokenizer.encode(query.text, add_special_tokens=False)
            window.truncate(first + room)
            window.truncate(len(window) - first, direction="left")
            windows.append(window)
        return [self._tokenizer.post_process(question, window) for window in windows]


def _best_span(query: Query, window: Encoding, logits: Floats) -> Span:
    offsets, parts = window.offsets, window.sequence_ids
    tokens = [index for index, part in enumerate(parts) if part == 1 and offsets[index][1] > query.answer_from]
    if not tokens:
        return NO_SPAN
    scores = logits[tokens, 0][:, None] + logits[tokens, 1][None, :]
    scores[~np.triu(np.tri(len(tokens), k=_LONGEST_ANSWER - 1, dtype=bool))] = -np.inf
    first, last = np.unravel_index(scores.argmax(), scores.shape)
    logit = float(scores[first, last])
    text = query.text[query.answer_from :]
    start, end = max(0, offsets[tokens[first]][0] - query.answer_from), offsets[tokens[last]][1] - query.answer_from
    share = 1 / float(np.exp(scores - logit).sum())
    return Span(*_whole_words(text, start, end), logit, logit - float(logits[0].sum()), share)


def _whole_words(text: str, start: int, end: int) -> tuple[int, int]:
    """Widen a span that cuts a word or a figure: "5" of "$5,000" is a wrong answer."""
    for word in _WORD_OR_FIGURE.finditer(text):
        if word.start() < end and start < word.end():
            start, end = min(start, word.start()), max(end, word.end())
    return end - len(text[start:end].lstrip()), end
