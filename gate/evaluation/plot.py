"""Wrong answers against coverage, for every threshold."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from gate.errors import AskgateError
from gate.evaluation.calibration import counts
from gate.evaluation.scoring import Outcome, judged


def plot_trade_off(outcomes: Sequence[Outcome], threshold: float, path: Path) -> None:
    answers = judged(outcomes)

    def point(at: float) -> tuple[float, float]:
        given, wrong = counts(answers, at)
        return given / len(outcomes), wrong / max(1, given)

    figure = Figure(figsize=(6.4, 4.2), layout="constrained")
    axes = figure.subplots()
    axes.plot(*zip(*map(point, np.linspace(0.01, 1, 100)), strict=True))
    axes.plot(*point(threshold), "o", label=f"threshold in use ({threshold:g})")
    axes.set(xlabel="Coverage: questions answered, of all asked", ylabel="Wrong, of answers given", xlim=0, ylim=0)
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(alpha=0.3)
    axes.legend()
    try:
        figure.savefig(path, dpi=140)
    except (OSError, ValueError) as error:
        raise AskgateError(f"Cannot write the plot {path}: {error}") from error
