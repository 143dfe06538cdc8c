"""Reads scanned pages with RapidOCR, whose models ship in its package."""

import os
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from statistics import median
from typing import Any

import pypdfium2 as pdfium

from gate.documents.pdf.boxes import Text

_LONGER_SIDE = 1600  # pixels, whatever the page's size
_HEADING_HEIGHT = 1.35  # against the usual line; boxes vary too much to trust smaller differences
_TYPE_SHARE = 0.8  # of a box's height


def is_installed() -> bool:
    return find_spec("rapidocr") is not None


def recognise(page: pdfium.PdfPage) -> list[Text]:
    scale = _LONGER_SIDE / max(page.get_size())
    result = _engine()(page.render(scale=scale).to_numpy())
    found = (
        [(text.strip(), box / scale) for text, box in zip(result.txts, result.boxes, strict=True)]
        if result.txts
        else []
    )
    heights = [float(box[3][1] - box[0][1] + box[2][1] - box[1][1]) / 2 for _, box in found]
    usual = median(heights or [0.0])
    lines = []
    for order, ((text, box), height) in enumerate(zip(found, heights, strict=True)):
        size = round(_TYPE_SHARE * (height if height > _HEADING_HEIGHT * usual else usual), 1)
        baseline = float(box[:, 1].mean()) + 0.3 * size
        lines.append(Text(text, float(box[:, 0].min()), float(box[:, 0].max()), baseline, size, order))
    return [line for line in lines if line.text]


@cache
def _engine() -> Any:
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")  # read when ONNX Runtime is imported
    import rapidocr

    # Naming the packaged models keeps RapidOCR from ever downloading any.
    folder = Path(rapidocr.__file__).with_name("models")
    models = {f"{step}.model_path": str(max(folder.glob(f"*_{step.lower()}_*.onnx"))) for step in ("Det", "Cls", "Rec")}
    return rapidocr.RapidOCR(params={**models, "Global.log_level": "critical"})
