"""The CPU runtime of the generator: int8 weights in CTranslate2."""

from collections.abc import Sequence
from pathlib import Path

import ctranslate2
from tokenizers import Encoding, Tokenizer

from gate.models.files import converted
from gate.models.network import CORES, LENGTH_PENALTY, LONGEST_OUTPUT

_BATCH_SIZE = 32


class CTranslateWriter:
    def __init__(self, translator: ctranslate2.Translator, tokenizer: Tokenizer) -> None:
        self._translator, self._tokenizer = translator, tokenizer

    @classmethod
    def load(cls, name: str, cache: Path, tokenizer: Tokenizer) -> "CTranslateWriter":
        def convert(source: Path, folder: Path) -> None:
            import gate.models.modules  # noqa: F401  (quietens transformers)

            converter = ctranslate2.converters.TransformersConverter(str(source))
            converter.convert(str(folder), quantization="int8", force=True)

        folder = converted(name, cache, "ctranslate2", convert)
        return cls(ctranslate2.Translator(str(folder), inter_threads=CORES, intra_threads=1), tokenizer)

    def write(self, prompts: Sequence[Encoding]) -> list[list[int]]:
        return [outputs[0] for outputs in self.search(prompts, 1)]

    def search(self, prompts: Sequence[Encoding], beams: int) -> list[list[list[int]]]:
        results = self._translator.translate_batch(
            [prompt.tokens for prompt in prompts],
            max_batch_size=_BATCH_SIZE,
            beam_size=beams,
            num_hypotheses=beams,
            length_penalty=LENGTH_PENALTY,
            max_decoding_length=LONGEST_OUTPUT,
        )
        return [
            [[self._tokenizer.token_to_id(token) or 0 for token in tokens] for tokens in result.hypotheses]
            for result in results
        ]

    def likelihoods(self, prompts: Sequence[Encoding], outputs: Sequence[Encoding]) -> list[float]:
        sources, targets = [prompt.tokens for prompt in prompts], [output.tokens for output in outputs]
        results = self._translator.score_batch(sources, targets, max_batch_size=1)  # one to a core
        return [sum(result.log_probs[: len(target)]) for result, target in zip(results, targets, strict=True)]
