"""The torch runtime: fp16 on a GPU, fp32 on a CPU. It needs only torch, transformers and sentence-transformers."""

import threading
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import torch
from tokenizers import Encoding
from transformers import AutoModelForSeq2SeqLM

from gate.models.modules import TaskModule
from gate.models.network import LENGTH_PENALTY, LONGEST_OUTPUT, Floats, Task

Output = TypeVar("Output")


class _Batches:
    """Pads inputs of like length together, and halves the batch when the card runs out of memory."""

    def __init__(self, device: str, padding: int) -> None:
        self._device, self._padding = device, padding
        self._size = 1024 if device == "cuda" else 16
        self._lock = threading.Lock()

    def run(self, encodings: Sequence[Encoding], step: Callable[..., Sequence[Output]]) -> list[Output]:
        waiting = sorted(range(len(encodings)), key=lambda index: -len(encodings[index]))
        outputs: dict[int, Output] = {}
        with self._lock, torch.inference_mode():
            while batch := waiting[len(outputs) : len(outputs) + self._size]:
                try:
                    outputs.update(zip(batch, step(*self._pad([encodings[index] for index in batch])), strict=True))
                except torch.OutOfMemoryError:
                    if len(batch) == 1:
                        raise
                    self._size = len(batch) // 2
        return [outputs[index] for index in range(len(encodings))]

    def _pad(self, encodings: Sequence[Encoding]) -> torch.Tensor:
        """Ids, token types and mask, stacked."""
        tokens = np.zeros((3, len(encodings), len(encodings[0])), np.int64)
        tokens[0] = self._padding
        for row, encoding in enumerate(encodings):
            tokens[:, row, : len(encoding)] = encoding.ids, encoding.type_ids, encoding.attention_mask
        return torch.from_numpy(tokens).to(self._device)


class TorchNetwork:
    def __init__(self, module: TaskModule, device: str) -> None:
        self._module = module.to(device, torch.float16 if device == "cuda" else torch.float32)
        self._batches = _Batches(device, module.padding)

    def forward(self, encodings: Sequence[Encoding]) -> list[Floats]:
        outputs = self._batches.run(encodings, lambda *tokens: self._module(*tokens).float().cpu().numpy())
        if self._module.task is Task.READ:
            return [output[: len(encoding)] for output, encoding in zip(outputs, encodings, strict=True)]
        return outputs


class TorchWriter:
    def __init__(self, model: Any, device: str) -> None:
        # T5's activations overflow fp16.
        self._model = model.to(device, torch.bfloat16 if device == "cuda" else torch.float32).eval()
        self._batches = _Batches(device, model.config.pad_token_id)

    @classmethod
    def load(cls, folder: Path, device: str) -> "TorchWriter":
        return cls(AutoModelForSeq2SeqLM.from_pretrained(folder), device)

    def write(self, prompts: Sequence[Encoding]) -> list[list[int]]:
        return [outputs[0] for outputs in self.search(prompts, 1)]

    def search(self, prompts: Sequence[Encoding], beams: int) -> list[list[list[int]]]:
        def step(ids: torch.Tensor, _types: torch.Tensor, mask: torch.Tensor) -> list[list[list[int]]]:
            written: torch.Tensor = self._model.generate(
                ids,
                attention_mask=mask,
                max_new_tokens=LONGEST_OUTPUT,
                num_beams=beams,
                num_return_sequences=beams,
                length_penalty=LENGTH_PENALTY,
                early_stopping=True,
                do_sample=False,
            )
            return written.view(len(ids), beams, -1).tolist()

        return self._batches.run(prompts, step)

    def likelihoods(self, prompts: Sequence[Encoding], outputs: Sequence[Encoding]) -> list[float]:
        def step(output: Encoding, ids: torch.Tensor, _types: torch.Tensor, mask: torch.Tensor) -> list[float]:
            labels = ids.new_tensor([output.ids])
            return [-len(output) * self._model(ids, attention_mask=mask, labels=labels).loss.item()]

        return [
            self._batches.run([prompt], partial(step, output))[0]
            for prompt, output in zip(prompts, outputs, strict=True)
        ]
