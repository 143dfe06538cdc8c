"""askgate evaluate and askgate calibrate"""

import json
import textwrap
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from bot.cli.options import store_options

if TYPE_CHECKING:
    from gate import Gate
    from gate.evaluation.scoring import Outcome

_labels = click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
_CAPTIONS = {
    "net": "Net: (right - wrong) / answerable",
    "resolved": "Resolved: right / answerable",
    "wrong": "Wrong, of answers given",
    "unanswerable_refused": "Unanswerable questions refused",
    "unanswerable_named": "  and named not answerable",
    "irrelevant_refused": "Irrelevant questions refused",
    "irrelevant_named": "  and named irrelevant",
}


def _share(_context: click.Context, _option: click.Parameter, text: str) -> float:
    try:
        share = float(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    except ValueError:
        share = 0
    if not 0 < share < 1:
        raise click.BadParameter("give a share such as 5% or 0.05.")
    return share


@click.command()
@_labels
@click.option("--plot", type=Path, default="evaluation.png", show_default=True, help="Where the plot goes.")
@click.option("--json", "as_json", is_flag=True, help="Print the figures and the failures as JSON.")
@store_options
def evaluate(file: Path, plot: Path, as_json: bool, store: str | None, set: str | None, project: Path | None) -> None:
    """Score labelled questions (CSV or JSON Lines), list the failures, and plot wrong answers against coverage."""
    from gate.evaluation.plot import plot_trade_off
    from gate.evaluation.scoring import figures

    gate, outcomes = _ask_all(file, store, set, project)
    summary = asdict(figures(outcomes, gate.threshold))
    failures = [failure for outcome in outcomes if (failure := _failure(outcome, gate.threshold))]
    if as_json:
        click.echo(json.dumps({**summary, "threshold": gate.threshold, "failures": failures}, ensure_ascii=False))
    else:
        for failure in failures:
            click.echo("[{id}] {fault}: {question}\n    expected: {expected}\n    given:    {given}".format(**failure))
        click.echo(f"\n{len(outcomes)} questions, {len(failures)} failures, threshold {gate.threshold:g}")
        expected = {outcome.case.expect for outcome in outcomes}
        for name, value in summary.items():
            kind = {"unanswerable": "not_answerable", "irrelevant": "irrelevant"}.get(name.split("_")[0], "answer")
            click.echo(f"{_CAPTIONS[name]:36}{f'{value:.2f}' if kind in expected else '-':>6}")
        if gate.promise and not gate.lapse:
            click.echo(f"Promised: {gate.promise}")
    plot_trade_off(outcomes, gate.threshold, plot)
    click.echo(f"Plot: {plot}", err=True)


@click.command()
@_labels
@click.option("--max-wrong", default="5%", show_default=True, callback=_share, help="Of the answers given.")
@click.option("--confidence", default="95%", show_default=True, callback=_share, help="That the rate holds.")
@store_options
def calibrate(
    file: Path, max_wrong: float, confidence: float, store: str | None, set: str | None, project: Path | None
) -> None:
    """Set the threshold so that an error rate holds. FILE must be a random sample of real questions, labelled."""
    from gate.answering.promise import Promise
    from gate.evaluation.calibration import counts, safe_threshold
    from gate.evaluation.scoring import judged

    gate, outcomes = _ask_all(file, store, set, project)
    if gate.settings.threshold is not None:
        raise click.ClickException("The setting threshold would override the calibration. Remove it first.")
    threshold = safe_threshold(judged(outcomes), max_wrong, confidence)
    promise = Promise(threshold, max_wrong, confidence, len(outcomes), gate.models_digest)
    gate.documents.put_calibration(asdict(promise))
    given, wrong = counts(judged(outcomes), threshold)
    click.echo(f"Set: {promise}.\nOf these questions it answers {given}, {wrong} of them wrongly.")
    click.echo("This holds for questions like the sample, and lapses when the models change.")


def _ask_all(file: Path, store: str | None, set: str | None, project: Path | None) -> tuple["Gate", list["Outcome"]]:
    from gate import Gate
    from gate.evaluation.labels import read_questions
    from gate.evaluation.outcomes import outcomes
    from gate.settings import Settings

    cases = read_questions(file, labelled=True)
    gate = Gate.open(settings=Settings.load(project, store=store, set=set))
    return gate, outcomes(gate, cases)


def _failure(outcome: "Outcome", threshold: float) -> dict[str, object] | None:
    case, verdict = outcome.case, outcome.verdict(threshold)
    if verdict == case.expect and (verdict != "answer" or outcome.is_right):
        return None
    fault = "wrong answer" if verdict == "answer" else "refused" if case.expect == "answer" else "wrong refusal"
    expected = case.answers[0] if case.answers else str(case.expect)
    given = outcome.best.quote or "" if verdict == "answer" else str(verdict)
    expected, given = (textwrap.shorten(text, 200, placeholder=" ...") for text in (expected, given))
    return {"id": case.id, "fault": fault, "question": case.question, "expected": expected, "given": given}
