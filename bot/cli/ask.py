"""askgate ask"""

import json
import time
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from bot.cli.options import store_options
from gate.reply import Reply, citation

if TYPE_CHECKING:
    from gate import Gate


@click.command()
@click.argument("question", required=False)
@click.option("--json", "as_json", is_flag=True, help="Print the reply as JSON.")
@click.option("--explain", is_flag=True, help="Show the nearest generated questions, the candidates and the signals.")
@click.option(
    "--batch",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="JSON Lines of {id, question, history?}; prints a reply a line, with id and ms.",
)
@store_options
def ask(
    question: str | None,
    as_json: bool,
    explain: bool,
    batch: Path | None,
    store: str | None,
    set: str | None,
    project: Path | None,
) -> None:
    """Ask the gate alone, without Rasa."""
    if (question is None) == (batch is None):
        raise click.UsageError("Give either a QUESTION or --batch FILE.")
    from gate import Gate
    from gate.answering.explanation import explanation
    from gate.answering.gate import joined
    from gate.answering.understand import check_question
    from gate.settings import Settings

    settings = Settings.load(project, store=store, set=set)
    if batch:
        raise SystemExit(_ask_batch(batch, Gate.open(settings=settings)))
    question = check_question(question or "")
    parts = Gate.open(settings=settings).explain(question)
    reply = joined(parts)
    click.echo(json.dumps(reply.to_dict(), ensure_ascii=False) if as_json else _worded(reply))
    if explain:
        for part in parts:
            click.echo(f"\n{explanation(part)}", err=as_json)


def _ask_batch(path: Path, gate: "Gate") -> int:
    """A question that cannot be asked gets a line with its error, and the rest go on."""
    from tqdm import tqdm

    from gate.errors import QuestionError
    from gate.evaluation.labels import read_questions

    status = 0
    for case in tqdm(read_questions(path), "Asking", unit=" questions", leave=False, delay=2, disable=None):
        began = time.perf_counter()
        try:
            fields = gate.ask(case.question, case.history).to_dict()
        except QuestionError as error:
            click.echo(f"Question {case.id}: {error}", err=True)
            fields, status = {"verdict": None, "error": str(error)}, 1
        milliseconds = round((time.perf_counter() - began) * 1000, 1)
        click.echo(json.dumps({"id": case.id, **fields, "ms": milliseconds}, ensure_ascii=False))
    return status


def _worded(reply: Reply) -> str:
    if reply.source is None:
        refusal = "Irrelevant to" if reply.verdict == "irrelevant" else "Not answerable from"
        lines = [f"{refusal} these documents.", *(f"  Try: {text}" for text in reply.suggestions)]
    else:
        source, quote = reply.source, reply.quote or ""
        place = citation(replace(source, document=source.url or source.document))
        is_short = len(reply.answer or "") * 2 < len(quote)
        lines = [f"{reply.answer}\n"] if is_short and "\n" not in (reply.answer or "") else []
        lines += [*(f"> {line}" for line in quote.splitlines()), f"Source: {place}"]
    return "\n\n".join(["\n".join(lines), *map(_worded, reply.more)])
