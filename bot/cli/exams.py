"""askgate bank and askgate exam"""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from bot.cli.options import Command, store_options

if TYPE_CHECKING:
    from gate.exams.bank import Bank

_FORMATS = ("pdf", "csv", "json", "gift")
_COUNT = click.IntRange(min=0)


def _bank_options(command: Command) -> Command:
    for option in (
        click.option("--generator", "bank_generator", metavar="MODEL", help="A larger model than indexing uses."),
        click.option(
            "--sentences", "bank_sentences", type=int, help="The most to ask about in a document.  [default: 150]"
        ),
        click.option("--document", "names", multiple=True, metavar="NAME", help="Only this document; may be repeated."),
    ):
        command = option(command)
    return command


@click.command()
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    default="bank",
    show_default=True,
    help="A .pdf, .csv, .json or .gift file, or a folder to get one of each.",
)
@click.option("--format", "formats", type=click.Choice(_FORMATS), multiple=True, help="Only this; may be repeated.")
@click.option("--rewrite", is_flag=True, help="Write again every question that nobody has edited or dropped.")
@_bank_options
@store_options
def bank(
    out: Path, formats: tuple[str, ...], rewrite: bool, names: tuple[str, ...], project: Path | None, **flags: Any
) -> None:
    """Write questions on the indexed documents, and export them with their answers."""
    from gate.exams.assembly import census
    from gate.exams.exports import Format, export
    from gate.exams.items import ExamError

    suffix = out.suffix[1:].lower()
    if out.is_dir() or suffix not in (*_FORMATS, "txt"):
        paths = {out / f"bank.{name}": name for name in formats or _FORMATS}
    else:
        paths = {out: "gift" if suffix == "txt" else suffix}  # Moodle names its own GIFT files .txt
        if set(formats) - {paths[out]}:
            raise click.UsageError(f"{out} can only hold {paths[out]}. Name a folder for several formats.")
    questions = _built(names, project, flags, rewrite)
    if not (items := questions.items(names)):
        raise ExamError("The bank has 0 questions: nothing in these documents gave one that passes the checks.")
    _save({path: export(items, Format(name), questions.settings) for path, name in paths.items()})
    click.echo(census(items))


@click.command()
@click.option("--easy", type=_COUNT, help="The number of easy questions.")
@click.option("--medium", type=_COUNT, help="The number of medium questions.")
@click.option("--hard", type=_COUNT, help="The number of hard questions.")
@click.option("--choice", type=_COUNT, help="How many are multiple choice.")
@click.option("--blank", type=_COUNT, help="How many are fill in the blank.")
@click.option("--short", type=_COUNT, help="How many are short answer.")
@click.option("--essay", type=_COUNT, help="How many are essays.")
@click.option("--versions", type=int, default=1, show_default=True, help="Papers that differ but are equally hard.")
@click.option("--seed", type=int, help="The same seed and bank give the same files.  [default: a new one]")
@click.option("--institution", default="", help="For the header, as are the next five.")
@click.option("--course", default="")
@click.option("--instructor", default="")
@click.option("--date", default="")
@click.option("--exam-type", default="", help="Such as Midterm.")
@click.option("--duration", default="", help="Minutes, or any text.")
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), default="exam", show_default=True)
@_bank_options
@store_options
def exam(
    versions: int, seed: int | None, out: Path, names: tuple[str, ...], project: Path | None, **flags: Any
) -> None:
    """Draw an exam from the bank, and write a paper and an answer key for each version."""
    from dataclasses import fields

    from gate.exams.assembly import Plan, assemble, new_seed, repeats_notice
    from gate.exams.items import Difficulty, Kind
    from gate.exams.typesetting import Header, exam_files

    difficulties = {level: count for level in Difficulty if (count := flags.pop(level)) is not None}
    kinds = {kind: count for kind in Kind if (count := flags.pop(kind)) is not None}
    plan = Plan(difficulties, kinds, versions, new_seed() if seed is None else seed)
    header = Header(**{field.name: flags.pop(field.name) for field in fields(Header)})
    questions = _built(names, project, flags)
    drawn = assemble(questions.items(names), plan)
    _save({out / name: data for name, data in exam_files(drawn, header, plan.seed, questions.settings).items()})
    click.echo(f"Seed {plan.seed}. {repeats_notice(drawn)}".strip())


def _built(names: tuple[str, ...], project: Path | None, flags: Mapping[str, Any], rewrite: bool = False) -> "Bank":
    from tqdm import tqdm

    from gate.exams.bank import Bank
    from gate.exams.items import Status
    from gate.exams.settings import ExamSettings
    from gate.store.records import Progress

    questions = Bank.open(ExamSettings.load(project, **flags))
    if rewrite:
        questions.forget(names)
    with tqdm(desc="Writing the bank", unit=" sentences", leave=False, delay=1) as bar:

        def report(progress: Progress) -> None:
            bar.total = progress.total
            bar.update(progress.done - bar.n)

        questions.build(names, report)
    if outdated := questions.items(names, [Status.OUTDATED]):
        click.echo(f"Left out: {len(outdated)} edited question(s) whose text has changed. See the console.", err=True)
    return questions


def _save(files: Mapping[Path, bytes]) -> None:
    for path, data in files.items():
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
        except OSError as error:
            raise click.ClickException(f"Cannot write {path}: {error.strerror}.") from None
        click.echo(path)
