"""BLEU-4 of the question generator on the SQuAD split of Zhou et al. 2017, as indexing and as banks decode.

python -m benchmarks.question_generation DATA/question-generation/test.jsonl.gz
"""

import gzip
import json
import random
import re
from collections import Counter
from pathlib import Path

import click
import sacrebleu

from gate.exams.settings import ExamSettings
from gate.exams.writing import BEAMS
from gate.models.generator import Subject
from gate.models.loading import Models

QUESTION_WORDS = ("what", "who", "how", "when", "which", "where", "why", "other")
_TOKEN = re.compile(r"n't|'s\b|\w+?(?=n't)|(?:\w\.){2,}|\w+(?:[-.,]\w+)*|\S")  # close to the split's own tokens
_MARKS = {"-lrb-": "(", "-rrb-": ")", "`` ": '"', " ''": '"'}


def as_text(tokens: str) -> str:
    """The split is lower-cased and tokenised. The case stays lost; only the spaces around punctuation go."""
    for token, mark in _MARKS.items():
        tokens = tokens.replace(token, mark)
    return re.sub(r" (?=[,.;:?!%)]|'s\b|n't)|(?<=[($]) ", "", tokens)


def question_word(tokens: str) -> str:
    words = ("who" if word in ("whom", "whose") else word for word in tokens.split())
    return next((word for word in words if word in QUESTION_WORDS[:-1]), "other")


@click.command()
@click.argument("split", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--sample", default=1000, show_default=True)
@click.option("--seed", default=0, show_default=True)
@click.option("--generator", help="A hub model or a folder.")
def main(split: Path, sample: int, seed: int, generator: str | None) -> None:
    with gzip.open(split, "rt", encoding="utf-8") as lines:
        rows = [json.loads(line) for line in lines]
    rows = random.Random(seed).sample(rows, min(sample, len(rows)))
    subjects = [Subject(as_text(row["sentence"]), as_text(row["answer"])) for row in rows]
    gold = [row["question"] for row in rows]
    model = Models.of(ExamSettings.load(generator=generator)).generator
    written = {
        "Indexing (greedy)": model.questions(subjects),
        f"Banks ({BEAMS} beams, the first)": [wordings[0] for wordings in model.wordings(subjects, BEAMS)],
    }
    click.echo(f"| {len(rows):,} questions | BLEU-4 | {' | '.join(QUESTION_WORDS)} |")
    click.echo("|---" * (len(QUESTION_WORDS) + 2) + "|")
    for name, questions in written.items():
        tokenised = [" ".join(_TOKEN.findall(question.lower())) for question in questions]
        bleu = sacrebleu.corpus_bleu(tokenised, [gold], tokenize="none", force=True)
        click.echo(f"| {name} | {bleu.score:.1f} | {_shares(tokenised)} |")
    click.echo(f"| Gold | | {_shares(gold)} |")


def _shares(questions: list[str]) -> str:
    counts = Counter(map(question_word, questions))
    return " | ".join(f"{counts[word] / len(questions):.1%}" for word in QUESTION_WORDS)


if __name__ == "__main__":
    main()
