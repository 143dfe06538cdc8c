"""The torch modules behind each task. The torch runtime runs them, and the ONNX runtime exports them."""

from pathlib import Path
from typing import Any

import torch
from transformers import AutoModelForQuestionAnswering, AutoModelForSequenceClassification, AutoTokenizer
from transformers.utils import logging

from gate.models.network import Task

logging.set_verbosity_error()  # type: ignore[no-untyped-call]
logging.disable_progress_bar()  # type: ignore[no-untyped-call]


class TaskModule(torch.nn.Module):
    def __init__(self, task: Task, model: Any) -> None:
        super().__init__()
        self.task, self.model = task, model

    @classmethod
    def load(cls, task: Task, folder: Path) -> "TaskModule":
        if task is Task.EMBED:
            from sentence_transformers import SentenceTransformer

            return cls(task, SentenceTransformer(str(folder), device="cpu", local_files_only=True)).float().eval()
        loader = AutoModelForSequenceClassification if task is Task.RANK else AutoModelForQuestionAnswering
        model, report = loader.from_pretrained(folder, output_loading_info=True)
        if report["missing_keys"]:  # transformers would fill them at random
            raise ValueError(f"it was not trained to {task} (no weights for {min(report['missing_keys'])})")
        return cls(task, model).float().eval()

    @property
    def padding(self) -> int:
        return int((self.model.tokenizer if self.task is Task.EMBED else self.model.config).pad_token_id or 0)

    def forward(self, ids: torch.Tensor, types: torch.Tensor, mask: torch.Tensor) -> Any:
        inputs = {"input_ids": ids, "attention_mask": mask}
        if self.task is Task.EMBED:
            return torch.nn.functional.normalize(self.model(inputs)["sentence_embedding"])
        if getattr(self.model.config, "type_vocab_size", 1) > 1:
            inputs["token_type_ids"] = types
        output = self.model(**inputs)
        if self.task is Task.RANK:
            return output.logits[:, -1:]
        return torch.stack([output.start_logits, output.end_logits], dim=-1)


def save_tokenizer(source: Path, folder: Path) -> None:
    """Write one tokenizer.json, whichever files the model came with."""
    tokenizer = AutoTokenizer.from_pretrained(source).backend_tokenizer
    tokenizer.no_padding()
    tokenizer.no_truncation()
    tokenizer.save(str(folder / "tokenizer.json"))
