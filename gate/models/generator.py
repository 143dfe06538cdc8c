"""Questions about a text, by a seq2seq model."""

from collections.abc import Sequence
from dataclasses import dataclass

from tokenizers import Tokenizer

from gate.models.network import Writer

_LONGEST_TEXT = 900  # characters; the instruction follows the text, so the text is what gets cut


@dataclass(frozen=True)
class Subject:
    text: str
    answer: str | None = None  # without one, the question is about the whole text, as a customer would put it

    @property
    def prompt(self) -> str:
        text = self.text[-_LONGEST_TEXT:] if self.answer else self.text[:_LONGEST_TEXT]
        if self.answer:
            return f"{text}\n\nAnswer: {self.answer}\n\nWrite the question:"
        return f"{text}\n\nWhat question would a customer ask that this answers?"


class Generator:
    def __init__(self, tokenizer: Tokenizer, writer: Writer) -> None:
        tokenizer.enable_truncation(512)
        self._tokenizer, self._writer = tokenizer, writer

    def questions(self, subjects: Sequence[Subject]) -> list[str]:
        written = self._writer.write([self._tokenizer.encode(subject.prompt) for subject in subjects])
        return [self._tokenizer.decode(ids).strip() for ids in written]
