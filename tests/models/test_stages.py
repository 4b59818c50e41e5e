"""The stages of the bundled Chinese models, on a tiny encoder."""

import shutil

import pytest
import torch
from allennlp.data import Vocabulary

import cdp_allennlp
from cdp_allennlp.core.text import visible
from cdp_allennlp.core.words import locate_words
from cdp_allennlp.dataset_readers.with_words import WordsReader
from cdp_allennlp.runtime.teacher import Teacher
from cdp_allennlp.training.varying_loader import VaryingDataLoader
from tests import tiny
from tests.trees import ENGLISH, ROOT, assert_same_trees

DATA = str(ENGLISH / "TRAINING")


def test_each_epoch_covers_the_treebank_in_passages_that_keep_their_words():
    reader = WordsReader()
    loader = VaryingDataLoader(reader, DATA, 40, unbroken=1, batch_size=1, passes=1)
    loader.index_with(Vocabulary())
    batches = list(loader)
    assert len(batches) == len(loader) == 16
    texts = [batch["documents"][0].text for batch in batches]
    assert visible("".join(texts)) == visible("".join(x.text for x in reader.read_documents(DATA)))
    for text, batch in zip(texts, batches, strict=True):
        assert locate_words(text, batch["words"][0])[-1][1] == len(text)


@pytest.mark.parametrize(("share", "lines"), [(0, 4), (1, 0)])
def test_a_share_of_the_texts_lose_their_line_breaks(share, lines):
    loader = VaryingDataLoader(WordsReader(), DATA, unbroken=share, batch_size=8, passes=1)
    loader.index_with(Vocabulary())
    (batch,) = loader
    assert sum(document.text.count("\n") for document in batch["documents"]) == lines


@pytest.mark.parametrize("name", ["zh", "zh-fast"])
def test_the_later_stages_keep_the_first_ones_encoder(
    encoder, whole_folder, tmp_path, cdp, monkeypatch, name
):
    monkeypatch.setenv("RUNS", str(tmp_path))
    monkeypatch.setenv("GCDT", "unused")
    monkeypatch.setenv("GUM", "unused")
    monkeypatch.setenv("TEXTS", str(ROOT / "fixtures/example.txt"))
    data = dict.fromkeys(["train_data_path", "validation_data_path"], DATA)
    overrides = tiny.small_parser(encoder) | data
    if name == "zh-fast":
        size = Teacher(str(whole_folder)).lesson("雨").hints.shape[1]
        overrides |= {"dataset_reader.teacher": str(whole_folder), "model.imitator.size": size}
    first = tiny.train(
        f"pretrained/{name}-encoder.jsonnet", tmp_path / f"{name}-encoder", overrides
    )
    if name == "zh":
        bridge = {"encoder": {"model_name": str(encoder)}, "treebank": DATA}
        english = overrides | {f"trainer.callbacks.1.{key}": x for key, x in bridge.items()}
        tiny.train("pretrained/zh-english.jsonnet", tmp_path / "zh-english", english)
    last = tiny.train(f"pretrained/{name}.jsonnet", tmp_path / "run", overrides)
    adapted = first.encoder.transformer.state_dict()
    assert all(weight.any() for key, weight in adapted.items() if "lora_B" in key)
    torch.testing.assert_close(last.encoder.transformer.state_dict(), adapted)
    assert not torch.equal(last.labeller.heads.weight, first.labeller.heads.weight)

    for model, run in [(first, f"{name}-encoder"), (last, "run")]:
        archive = shutil.move(tmp_path / run / "model.tar.gz", tmp_path / "model.tar.gz")
        shutil.rmtree(tmp_path / run)
        assert cdp("export", archive, tmp_path / "folder").status == 0
        light = cdp_allennlp.load(tmp_path / "folder", backend="fp32")
        assert_same_trees(light, cdp_allennlp.load(tmp_path / "folder", backend="torch"))
        edus = ["The mill said", "it will close", "the plant."]
        assert light.parse(edus=edus).nodes[0].confidence == pytest.approx(
            model.eval().parser().parse(edus=edus).nodes[0].confidence, abs=0.011
        )
