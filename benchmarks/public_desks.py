"""Makes desks out of public data sets, for fitting: SQuAD 2.0 dev, Doc2Dial, RepLiQA and CLINC150."""

import gzip
import json
import random
import re
from pathlib import Path
from typing import Any

from gate.evaluation.scoring import overlap
from gate.language.sentences import sentence_spans

Record = dict[str, Any]
# CLINC150 domains that no desk here is about.
_FAR_DOMAINS = ("kitchen_and_dining", "utility", "small_talk", "meta")


def build(datasets: Path, folder: Path) -> list[Path]:
    if not folder.exists():
        rng = random.Random(0)
        desks = _squad(datasets, rng) | _doc2dial(datasets, rng) | _repliqa(datasets, rng)
        for name, (documents, questions) in desks.items():
            (folder / name / "documents").mkdir(parents=True)
            for number, text in enumerate(documents):
                (folder / name / "documents" / f"{number}.md").write_text(text, "utf-8")
            lines = [json.dumps({"id": f"{name}-{number}", **record}) for number, record in enumerate(questions)]
            (folder / name / "questions.jsonl").write_text("\n".join(lines), "utf-8")
    return sorted(folder.iterdir())


def off_topic(datasets: Path, count: int, seed: str) -> list[str]:
    """Chat messages and trivia, half each."""
    rng = random.Random(seed)
    clinc = _load(datasets / "clinc150/train.json.gz")
    far = {intent for domain in _FAR_DOMAINS for intent in clinc["domains"][domain]}
    chat = [text for text, intent in clinc["train"] if intent in far]
    trivia = [
        qa["question"] for article in _load(datasets / "squad2/dev-part.json.gz")["data"][12:] for qa in _qas(article)
    ]
    return rng.sample(chat, count // 2) + rng.sample(trivia, count // 2)


def _squad(datasets: Path, rng: random.Random) -> dict[str, tuple[list[str], list[Record]]]:
    articles = _load(datasets / "squad2/dev-part.json.gz")["data"]
    desks = {}
    for number in range(2):
        own = [
            article | {"paragraphs": article["paragraphs"][:22]} for article in articles[6 * number : 6 * number + 6]
        ]
        documents = [
            "\n\n".join(
                [
                    f"# {article['title'].replace('_', ' ')}",
                    *(" ".join(each["context"].split()) for each in article["paragraphs"]),
                ]
            )
            for article in own
        ]
        records = [
            _record(qa["question"], [answer["text"] for answer in qa["answers"]])
            for article in own
            for qa in _qas(article)
        ]
        answerable, impossible = (
            [record for record in records if bool(record["answers"]) is wanted] for wanted in (True, False)
        )
        desks[f"squad-{number}"] = documents, rng.sample(answerable, 240) + rng.sample(impossible, 120)
    return desks


def _doc2dial(datasets: Path, rng: random.Random) -> dict[str, tuple[list[str], list[Record]]]:
    """A dialogue's first turn, where it is a question: later turns lean on what an agent said."""
    articles = _load(datasets / "doc2dial/validation.json.gz")["data"]
    desks = {}
    for domain in sorted({article["domain"] for article in articles}):
        asked = [
            (article, [qa for qa in _qas(article) if not qa["history"] and "?" in qa["question"]])
            for article in articles
            if article["domain"] == domain
        ]
        asked.sort(key=lambda pair: -len(pair[1]) / len(pair[0]["paragraphs"][0]["context"]))
        documents = [_markdown(article["paragraphs"][0]["context"]) for article, _ in asked[:22]]
        records = [
            _record(qa["question"], [_untokenised(qa["answers"][0]["text"])]) for _, qas in asked[:22] for qa in qas
        ]
        # A third of these labels point at a heading, which is no answer.
        headings = {line.strip("# ") for text in documents for line in text.split("\n") if line.startswith("#")}
        desks[f"doc2dial-{domain}"] = documents, [record for record in records if record["answers"][0] not in headings]
    return desks


def _repliqa(datasets: Path, rng: random.Random) -> dict[str, tuple[list[str], list[Record]]]:
    """Each report is cut to its opening and the paragraphs nearest its question, which keeps indexing short."""
    documents, records = [], []
    for report in rng.sample(_load(datasets / "repliqa/sample.json.gz")["data"][0]["paragraphs"], 200):
        qa = report["qas"][0]
        wanted = f"{qa['question']} {'' if qa['is_impossible'] else qa['reference_answer']}"
        paragraphs = [" ".join(text.split()) for text in report["context"].split("\n\n") if text.strip()]
        sentences = {
            text[start:end]: number for number, text in enumerate(paragraphs) for start, end in sentence_spans(text)
        }
        ranked = sorted(sentences, key=lambda sentence: -overlap(sentence, wanted))
        documents.append(
            "\n\n".join(paragraphs[number] for number in sorted({0, *(sentences[text] for text in ranked[:2])}))
        )
        answers = [] if qa["is_impossible"] else [qa["reference_answer"], ranked[0]]
        records.append(_record(qa["question"], answers))
    return {f"repliqa-{half}": (documents[half::2], records[half::2]) for half in range(2)}


def _markdown(context: str) -> str:
    sections = [section.strip().partition("\n") for section in context.split("\n\n") if section.strip()]
    return "\n\n".join(f"## {_untokenised(heading)}\n\n{_untokenised(body)}" for heading, _, body in sections)


def _untokenised(text: str) -> str:
    return re.sub(r" ([,.:;?!])", r"\1", " ".join(text.split())).replace(" - ", "-")


def _record(question: str, answers: list[str]) -> Record:
    return {"question": question, "expect": "answer" if answers else "not_answerable", "answers": answers}


def _qas(article: Record) -> list[Record]:
    return [qa for paragraph in article["paragraphs"] for qa in paragraph["qas"]]


def _load(path: Path) -> Any:
    return json.loads(gzip.decompress(path.read_bytes()))
