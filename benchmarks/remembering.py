"""A runtime that keeps every model output on disk, so that a second experiment repeats no forward pass."""

import hashlib
import io
import sqlite3
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from tokenizers import Encoding

from gate.models.loading import Runtime
from gate.models.network import Floats, Network, Task, Writer


class _Remembered:
    def __init__(self, path: Path, compute: Callable[[Sequence[Encoding]], list[Any]]) -> None:
        self._compute = compute
        self._database = sqlite3.connect(path, timeout=600)
        self._database.executescript(
            "PRAGMA journal_mode=WAL; PRAGMA synchronous=OFF; CREATE TABLE IF NOT EXISTS outputs (key PRIMARY KEY, value)"
        )

    def forward(self, encodings: Sequence[Encoding]) -> list[Floats]:
        keys = [hashlib.md5(np.array(encoding.ids)).digest() for encoding in encodings]
        missing = {key: encoding for key, encoding in zip(keys, encodings, strict=True) if self._saved(key) is None}
        if missing:
            outputs = self._compute(list(missing.values()))
            with self._database:
                self._database.executemany(
                    "REPLACE INTO outputs VALUES (?, ?)", zip(missing, map(_bytes, outputs), strict=True)
                )
        return [np.load(io.BytesIO(self._saved(key)[0])) for key in keys]

    def write(self, prompts: Sequence[Encoding]) -> list[list[int]]:
        return [output.tolist() for output in self.forward(prompts)]

    def _saved(self, key: bytes) -> Any:
        return self._database.execute("SELECT value FROM outputs WHERE key = ?", [key]).fetchone()


@dataclass(frozen=True)
class RememberingRuntime(Runtime):
    folder: Path

    def network(self, task: Task, name: str) -> Network:
        return _Remembered(self._file(name), super().network(task, name).forward)

    def writer(self, name: str) -> Writer:
        return _Remembered(self._file(name), super().writer(name).write)

    def _file(self, name: str) -> Path:
        return self.folder / f"{Path(name).name}{'-torch' * self.uses_torch}.outputs"


def _bytes(output: Any) -> bytes:
    buffer = io.BytesIO()
    np.save(buffer, output)
    return buffer.getvalue()
