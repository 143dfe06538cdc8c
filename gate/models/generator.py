"""Questions about a text, by a seq2seq model."""

from collections.abc import Sequence
from dataclasses import dataclass

from tokenizers import Tokenizer

from gate.models.network import Writer

# Of the wordings tried, this one gave the most questions that pass the read-back check.
_INSTRUCTION = (
    "Definition: In this task, you're given a passage and an answer. "
    "Your task is to generate a question for the answer."
)
_LONGEST_TEXT = 900  # characters; the answer follows the text, so the text is what gets cut


@dataclass(frozen=True)
class Subject:
    text: str
    answer: str

    @property
    def prompt(self) -> str:
        return f"{_INSTRUCTION}\nPassage: {self.text[-_LONGEST_TEXT:]} Answer: {self.answer}\nOutput:"


class Generator:
    def __init__(self, tokenizer: Tokenizer, writer: Writer) -> None:
        tokenizer.enable_truncation(512)
        self._tokenizer, self._writer = tokenizer, writer

    def questions(self, subjects: Sequence[Subject]) -> list[str]:
        written = self._writer.write([self._tokenizer.encode(subject.prompt) for subject in subjects])
        return [self._tokenizer.decode(ids).strip() for ids in written]

    def wordings(self, subjects: Sequence[Subject], beams: int) -> list[list[str]]:
        """Several questions for each subject, best first, for a caller that can afford to choose."""
        written = self._writer.search([self._tokenizer.encode(subject.prompt) for subject in subjects], beams)
        return [[self._tokenizer.decode(ids).strip() for ids in outputs] for outputs in written]
