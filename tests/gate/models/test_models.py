import numpy as np
import pytest
import torch

from gate.errors import ModelError
from gate.models.files import converted, original
from gate.models.generator import Subject
from gate.models.loading import Models
from gate.models.reader import Query, _whole_words
from gate.models.torch_runtime import _Batches
from gate.settings import Settings

QUESTION = "How much does express delivery cost?"
TEXTS = ["Express delivery costs $15 and arrives the next day.", "Cats sleep."]
needs_card = pytest.mark.skipif(not torch.cuda.is_available(), reason="no GPU")


@pytest.fixture(scope="module")
def models():
    return Models.of(Settings(device="cpu"))


def answer(models, text):
    [span] = models.reader.read([Query(QUESTION, text)])
    return text[span.start : span.end]


@pytest.mark.parametrize("device", ["cpu", pytest.param("cuda", marks=needs_card)])
def test_the_torch_runtime_agrees_with_the_int8_one(models, device):
    other = Models.of(Settings(device=device, runtime="torch"))
    assert (models.encoder.encode(TEXTS) * other.encoder.encode(TEXTS)).sum(axis=1).min() > 0.97
    assert np.allclose(models.reranker.score(QUESTION, TEXTS), other.reranker.score(QUESTION, TEXTS), atol=1)
    assert answer(models, TEXTS[0]) == answer(other, TEXTS[0]) == "$15"
    for each in (models, other):
        assert "express delivery" in each.generator.questions([Subject(TEXTS[0], "$15")])[0].lower()


@pytest.mark.parametrize("before", [0, 40, 55, 160])
def test_a_text_longer_than_the_window_is_read_whole(models, before):
    filler = "The garden is quiet in autumn. "
    assert answer(models, f"{filler * before}{TEXTS[0]} {filler * (160 - before)}") == "$15"


@pytest.mark.parametrize(
    ("text", "cut", "whole"),
    [
        ("up to $5,000 a year", "5", "$5,000"),
        ("a 2.5% fee", "5", "2.5%"),
        ("at -18 degrees", "18", "-18"),
        ("in 3, or 4", "3", "3"),
    ],
)
def test_a_span_never_cuts_a_figure(text, cut, whole):
    start = text.index(cut)
    assert text[slice(*_whole_words(text, start, start + len(cut)))] == whole


def test_running_out_of_memory_shrinks_the_batch(models):
    encodings = [models.runtime.tokenizer(Settings().encoder).encode("word " * count) for count in range(9)]

    def step(ids, _types, mask):
        if len(ids) > 2:
            raise torch.OutOfMemoryError
        return mask.sum(dim=1).tolist()

    assert _Batches("cpu", 0).run(encodings, step) == [len(encoding) for encoding in encodings]


def test_a_name_that_no_model_can_have_is_one_clear_line():
    with pytest.raises(ModelError, match=r"^Cannot fetch the model no/such/model.*$"):
        _ = Models.of(Settings(reader="no/such/model")).reader


def test_a_model_for_another_task_is_refused(tmp_path):
    folder = original(Settings().reranker, Settings().cache)
    with pytest.raises(ModelError, match="not trained to read"):
        _ = Models.of(Settings(reader=str(folder), cache=tmp_path, runtime="torch")).reader


def test_an_interrupted_conversion_is_never_used(tmp_path):
    def fail(_source, folder):
        (folder / "half").touch()
        raise OSError("disk full")

    with pytest.raises(ModelError, match="disk full"):
        converted(str(tmp_path), tmp_path / "cache", "form", fail)
    folder = converted(str(tmp_path), tmp_path / "cache", "form", lambda _, folder: (folder / "whole").touch())
    assert [path.name for path in folder.iterdir()] == ["whole"]
