"""A torch module to an int8 ONNX file."""

import logging
import warnings
from pathlib import Path

import torch
from onnxruntime.quantization import quantize_dynamic

from gate.models.modules import TaskModule
from gate.models.network import Task


class _Unpadded(torch.nn.Module):
    def __init__(self, module: TaskModule) -> None:
        super().__init__()
        self.module = module

    def forward(self, tokens: torch.Tensor) -> torch.Tensor:
        ids, types = tokens[:1], tokens[1:]
        output: torch.Tensor = self.module(ids, types, torch.ones_like(ids))[0]
        return output


def export(task: Task, source: Path, target: Path) -> None:
    module = _Unpadded(TaskModule.load(task, source)).eval()
    example = torch.stack([torch.arange(5, 21), torch.zeros(16, dtype=torch.int64)])
    logging.disable(logging.WARNING)
    try:
        with warnings.catch_warnings(action="ignore"):
            length = torch.export.Dim("length", min=2, max=512)
            program = torch.onnx.export(module, (example,), dynamic_shapes=({1: length},), verbose=False)
            assert program is not None
            graph = program.model_proto
            del graph.graph.value_info[:]  # stale after the quantiser rewrites the graph
            # Seven-bit weights cannot overflow AVX2's 16-bit sums, so every processor gives the same answers.
            quantize_dynamic(graph, target, op_types_to_quantize=["MatMul"], per_channel=True, reduce_range=True)
    finally:
        logging.disable(logging.NOTSET)
