"""The paper's configs: each model fits the sample, reloads and predicts."""

import itertools
import json
import shutil

import numpy as np
import pytest
import torch
from allennlp.commands.evaluate import evaluate_from_archive
from allennlp.predictors import Predictor

from cdp_allennlp import InputError
from cdp_allennlp.models.biaffine import _best_tree, _Bilinear
from tests import tiny
from tests.trees import ENGLISH

DATA = str(ENGLISH / "TEST")
SYSTEMS = ["baseline", "dynamic", "syntax_lstm", "syntax_mlp", "tree_lstm"]
SMALL = {
    "size": 32,
    "word_size": 16,
    "dropout": 0,
    "rate": 0.02,
    "biaffine_rate": 0.03,
    "epochs": 50,
}
RECORDS = list(map(json.loads, (ENGLISH / "input.jsonl").read_text().splitlines()))


def train(name, folder, **changes):
    data = {"train": DATA, "validation": DATA}
    changes = SMALL | {"data": data, "dependencies": data, "biaffine_epochs": 120} | changes
    return tiny.train_changed(f"yu2018/{name}.jsonnet", folder, changes)


@pytest.fixture(scope="module")
def archives(tmp_path_factory):
    """Each moved away from everything that it was made from."""
    runs, kept = tmp_path_factory.mktemp("runs"), tmp_path_factory.mktemp("archives")
    for name in ["biaffine", *SYSTEMS]:
        train(name, runs / name, biaffine=str(runs / "biaffine/model.tar.gz"))
        shutil.copy(runs / name / "model.tar.gz", kept / name)
    shutil.rmtree(runs)
    return kept


@pytest.mark.parametrize("name", SYSTEMS)
def test_each_model_fits_reloads_and_predicts(archives, name, capsys):
    metrics = evaluate_from_archive(archives / name, DATA)
    assert metrics["gold_edus_full"] == metrics["rst_gold_edus_full"] == 100
    assert "RST-Parseval" in capsys.readouterr().out
    first, _ = Predictor.from_path(archives / name).predict_batch_json(RECORDS)
    assert [(node["edus"], node["nuclearity"], node["relation"]) for node in first["nodes"]] == [
        ([0, 4], "NS", "elaboration"),
        ([0, 2], "SN", "attribution"),
        ([2, 4], "NS", "enablement"),
    ]


def test_the_dependency_parser_fits_and_predicts(archives, capsys):
    metrics = evaluate_from_archive(archives / "biaffine", DATA)
    assert metrics["LAS"] > 0.8
    assert f"{100 * metrics['UAS']:.2f} |" in capsys.readouterr().out
    parsed = Predictor.from_path(archives / "biaffine").predict_json(RECORDS[0])
    subject = parsed["sentences"][1][0]
    assert (subject["form"], subject["head"], subject["relation"]) == ("It", 2, "nsubj")


@pytest.mark.parametrize("name", ["syntax_mlp", "tree_lstm"])
def test_syntax_is_frozen_and_never_the_files_own(archives, name):
    predictor = Predictor.from_path(archives / name)
    trained = Predictor.from_path(archives / "biaffine")._model
    torch.testing.assert_close(predictor._model.syntax.parser.state_dict(), trained.state_dict())
    with_heads = RECORDS[0] | {"conllu": (ENGLISH / "TEST/wsj_9951.out.conllu").read_text()}
    assert predictor.predict_json(with_heads) == predictor.predict_json(RECORDS[0])


def test_a_bad_record_costs_only_itself(archives):
    one_word = {"edus": ["Go"], "conllu": "1\tGo\t_\t_\tXX\t_\t_\t_\t_\t_"}
    records = [
        {"text": "Go"},
        {"edus": ["Go"]},
        one_word | {"edus": ["No"]},
        one_word,
        {"edus": []},
    ]
    answers = Predictor.from_path(archives / "tree_lstm").predict_batch_json(records)
    causes = ["does not segment", 'needs "conllu"', "does not match the text: word 1"]
    assert all(cause in answer["error"] for cause, answer in zip(causes, answers, strict=False))
    assert [(len(answer["edus"]), answer["nodes"]) for answer in answers[3:]] == [(1, []), (0, [])]


def test_without_an_archive_a_syntax_config_trains_its_own_parser(tmp_path):
    train("syntax_lstm", tmp_path / "run", epochs=1, biaffine_epochs=1)
    trained = tiny.metrics(tmp_path / "run")["best_validation_loss"]
    archive = shutil.move(tmp_path / "run/model.tar.gz", tmp_path)
    shutil.rmtree(tmp_path / "run")
    assert evaluate_from_archive(archive, DATA)["loss"] == pytest.approx(trained, abs=0.01)
    with pytest.raises(InputError, match="absent: no such archive; train yu2018/biaffine"):
        train("tree_lstm", tmp_path / "other", biaffine="absent")


def test_pretrained_vectors_are_used_and_archived(tmp_path):
    (tmp_path / "glove.txt").write_text("unseen 1 2\nbank 3 4\n")
    train("baseline", tmp_path / "run", vectors=str(tmp_path / "glove.txt"), word_size=2, epochs=1)
    (tmp_path / "glove.txt").unlink()
    model = Predictor.from_path(tmp_path / "run/model.tar.gz")._model
    rows = [model.vocab.get_token_index(word, "lemmas") for word in ("unseen", "bank")]
    vectors = model.word_encoder.lemmas.weight[rows].flatten().tolist()
    assert vectors == pytest.approx([1, 2, 3, 4], abs=0.05)


def test_the_defaults_are_the_papers():
    config = tiny.config("yu2018/dynamic.jsonnet", {}).as_dict()
    trainer, words = config["trainer"], config["model"]["word_encoder"]
    assert trainer["optimizer"] == {
        "type": "adam",
        "lr": 0.001,
        "weight_decay": pytest.approx(1e-6),
    }
    assert (trainer["num_epochs"], trainer["grad_norm"], words["dropout"]) == (60, 10, 0.5)
    assert (config["data_loader"]["batch_size"], trainer["callbacks"][0]["alpha"]) == (8, 0.7)


def test_the_dependency_tree_is_the_best_of_all():
    def is_tree(heads):
        reached = {0}
        for _ in heads:
            reached |= {word for word, head in enumerate(heads, 1) if head in reached}
        return len(reached) > len(heads)

    trees = list(filter(is_tree, itertools.product(range(5), repeat=4)))
    for seed in range(50):
        arcs = -np.random.default_rng(seed).exponential(size=(5, 5))
        totals = [arcs[list(heads), range(1, 5)].sum() for heads in trees]
        assert tuple(_best_tree(arcs)) == trees[np.argmax(totals)]


def test_the_quick_bilinear_layer_is_torchs():
    layer, left, right = _Bilinear(3, 3, 4), torch.randn(2, 5, 3), torch.randn(2, 5, 3)
    torch.testing.assert_close(layer(left, right), torch.nn.Bilinear.forward(layer, left, right))
