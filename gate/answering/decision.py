"""The fitted model: plain numbers in decision.json, which benchmarks/fit.py writes."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from gate.models.network import Floats

WEIGHTS_FILE = Path(__file__).with_name("decision.json")


@dataclass(frozen=True)
class Perceptron:
    """Signals to a chance, through layers with rectifiers between them."""

    names: list[str]
    layers: list[tuple[Floats, Floats]]

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> "Perceptron":
        layers = [(np.array(weights, np.float32), np.array(bias, np.float32)) for weights, bias in data["layers"]]
        return cls(data["signals"], layers)

    def chances(self, rows: Sequence[Mapping[str, float]]) -> list[float]:
        values = np.array([[row[name] for name in self.names] for row in rows], np.float32)
        for number, (weights, bias) in enumerate(self.layers):
            values = np.einsum("ij,jk->ik", np.maximum(values, 0) if number else values, weights) + bias
        return [float(chance) for chance in (1 + np.tanh(values[:, 0] / 2)) / 2]


@dataclass(frozen=True)
class Decision:
    retrieval: dict[str, float]  # the weight of each view of a sentence
    irrelevant: Perceptron
    right: Perceptron
    threshold: float
    digest: str

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> "Decision":
        digest = hashlib.sha256(json.dumps(data).encode()).hexdigest()[:16]
        irrelevant, right = Perceptron.from_data(data["irrelevant"]), Perceptron.from_data(data["right"])
        return cls(data["retrieval"], irrelevant, right, data["threshold"], digest)

    def sentence_scores(self, views: Mapping[str, Floats]) -> Floats:
        scores: Floats = np.sum([weight * views[name] for name, weight in self.retrieval.items()], axis=0)
        return scores


@cache
def shipped_decision() -> Decision:
    return Decision.from_data(json.loads(WEIGHTS_FILE.read_text("utf-8")))
