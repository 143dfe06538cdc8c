"""A second opinion on whether a text answers a question, by an instruction-tuned model. It writes nothing."""

import math

from tokenizers import Tokenizer

from gate.models.network import Writer

_LONGEST_TEXT = 90  # words
_LONGEST_QUESTION = 60
# Each prompt, and the reply whose chance is measured.
PROMPTS = {
    "answers": ('{text}\n\nDoes the text above answer the question "{question}"? OPTIONS:\n- yes\n- no', "yes"),
    "unanswerable": (
        'Read this and answer the question. If the question is unanswerable, say "unanswerable".\n\n{text}\n\n{question}',
        "unanswerable",
    ),
}


class Judge:
    def __init__(self, tokenizer: Tokenizer, writer: Writer) -> None:
        tokenizer.enable_truncation(384)
        self._tokenizer, self._writer = tokenizer, writer

    def opinions(self, question: str, text: str) -> dict[str, float]:
        """The log-odds of each prompt's reply."""
        question, text = " ".join(question.split()[-_LONGEST_QUESTION:]), " ".join(text.split()[:_LONGEST_TEXT])
        prompts = [self._tokenizer.encode(prompt.format(text=text, question=question)) for prompt, _ in PROMPTS.values()]
        replies = [self._tokenizer.encode(reply, add_special_tokens=False) for _, reply in PROMPTS.values()]
        logs = [min(-1e-4, max(-12.0, log)) for log in self._writer.likelihoods(prompts, replies)]
        return {name: log - math.log1p(-math.exp(log)) for name, log in zip(PROMPTS, logs, strict=True)}
