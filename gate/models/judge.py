"""A second opinion on whether a text answers a question, by an instruction-tuned model. It writes nothing."""

import math
from enum import StrEnum

from tokenizers import Tokenizer

from gate.models.network import Writer

_LONGEST_QUESTION = 60  # words


class Opinion(StrEnum):
    ANSWERS = "answers"
    UNANSWERABLE = "unanswerable"
    SAME_QUESTION = "same_question"


# Each prompt, and the reply whose chance is measured.
_PROMPTS = {
    Opinion.ANSWERS: ('{text}\n\nDoes the text above answer the question "{question}"? OPTIONS:\n- yes\n- no', "yes"),
    Opinion.UNANSWERABLE: (
        'Read this and answer the question. If the question is unanswerable, say "unanswerable".'
        "\n\n{text}\n\n{question}",
        "unanswerable",
    ),
    Opinion.SAME_QUESTION: (
        "{question}\n{written}\nDo those questions have the same meaning?\nOPTIONS:\n- no\n- yes",
        "yes",
    ),
}


class Judge:
    longest_text = 90  # words

    def __init__(self, tokenizer: Tokenizer, writer: Writer) -> None:
        tokenizer.enable_truncation(384)
        self._tokenizer, self._writer = tokenizer, writer

    def opinions(self, question: str, text: str, written: str | None) -> dict[Opinion, float]:
        """Two opinions, as log-odds. `written` is the question that the text was written to answer, if any."""
        asked = [Opinion.ANSWERS, Opinion.SAME_QUESTION if written else Opinion.UNANSWERABLE]
        question, text = " ".join(question.split()[-_LONGEST_QUESTION:]), " ".join(text.split()[: self.longest_text])
        prompts = [_PROMPTS[opinion][0].format(question=question, text=text, written=written) for opinion in asked]
        replies = [self._tokenizer.encode(_PROMPTS[opinion][1], add_special_tokens=False) for opinion in asked]
        logs = self._writer.likelihoods([self._tokenizer.encode(prompt) for prompt in prompts], replies)
        return {opinion: _log_odds(min(-1e-4, max(-12.0, log))) for opinion, log in zip(asked, logs, strict=True)}


def _log_odds(log_chance: float) -> float:
    return log_chance - math.log1p(-math.exp(log_chance))
