"""The settings of banks and exams, read like all others."""

from typing import Literal

from pydantic import DirectoryPath, Field

from gate.settings import Settings


class ExamSettings(Settings):
    bank_generator: str | None = None  # where banks should use a larger model than indexing
    bank_sentences: int = Field(150, ge=1)  # the most that are asked about in one document
    paper: Literal["a4", "us-letter"] = "a4"
    fonts: DirectoryPath | None = None  # for scripts other than Latin, Greek, Cyrillic and Devanagari
