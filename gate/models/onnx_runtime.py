"""The CPU runtime: int8 weights in ONNX Runtime."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import onnxruntime
from tokenizers import Encoding

from gate.models.files import converted
from gate.models.network import CORES, Floats, Task

_FILE = "model.onnx"
_workers = ThreadPoolExecutor(CORES, thread_name_prefix="onnx")


class OnnxNetwork:
    """Runs each input alone on one core: nothing is padded, and no result depends on its neighbours in a batch."""

    def __init__(self, session: onnxruntime.InferenceSession) -> None:
        self._session = session

    @classmethod
    def load(cls, task: Task, name: str, cache: Path) -> "OnnxNetwork":
        def convert(source: Path, folder: Path) -> None:
            from gate.models.onnx_export import export

            export(task, source, folder / _FILE)

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_mem_pattern = False
        options.log_severity_level = 3
        path = converted(name, cache, f"onnx-{task}", convert) / _FILE
        return cls(onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"]))

    def forward(self, encodings: Sequence[Encoding]) -> list[Floats]:
        return list((_workers.map if len(encodings) > 1 else map)(self._run, encodings))

    def _run(self, encoding: Encoding) -> Floats:
        output: Floats = self._session.run(None, {"tokens": np.array([encoding.ids, encoding.type_ids], np.int64)})[0]
        return output
