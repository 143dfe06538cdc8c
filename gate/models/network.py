"""The seam between tokenising and decoding, which are written once, and the forward pass, which differs by runtime."""

import os
from collections.abc import Sequence
from enum import StrEnum
from typing import Protocol

import numpy as np
from numpy.typing import NDArray
from tokenizers import Encoding

Floats = NDArray[np.float32]

LONGEST_OUTPUT = 32  # tokens that a writer may write
CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Task(StrEnum):
    EMBED = "embed"  # a unit vector
    RANK = "rank"  # one logit
    READ = "read"  # a start and an end logit for each token


class Network(Protocol):
    def forward(self, encodings: Sequence[Encoding]) -> list[Floats]:
        """One output for each unpadded input."""


class Writer(Protocol):
    def write(self, prompts: Sequence[Encoding]) -> list[list[int]]:
        """The token ids that a seq2seq model writes for each prompt, greedily."""
