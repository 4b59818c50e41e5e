"""The paper's configs: each model fits the sample on a tiny encoder, and reloads."""

import json
import shutil

import pytest
from allennlp.commands.evaluate import evaluate_from_archive
from allennlp.predictors import Predictor

import cdp_allennlp
from cdp_allennlp import InputError, ModelError
from cdp_allennlp.formats.inputs import read_trees
from cdp_allennlp.modules.consistency import ConsistencyLoss
from tests import tiny
from tests.trees import AWKWARD, ENGLISH, SAMPLE

DATA = str(SAMPLE / "train/003.xml")
PARAPHRASES = "fixtures/cdtb12/paraphrases.jsonl"
SCORES = {
    "segmenter": "segmentation",
    "transition": "gold_edus_span",
    "relation": "gold_trees_full",
    "cky": "full",
}


@pytest.fixture(scope="module")
def runs(encoder, tmp_path_factory):
    folder = tmp_path_factory.mktemp("hung2020")
    overrides = tiny.tiny_overrides(encoder) | {
        "train_data_path": DATA,
        "validation_data_path": DATA,
        "trainer.optimizer.lr": 3e-3,
        "trainer.optimizer.parameter_groups": [],
    }
    for name in SCORES:
        epochs = {"trainer.num_epochs": 80 if name == "relation" else 40}
        tiny.train(f"hung2020/{name}.jsonnet", folder / name, overrides | epochs)
    return folder


def join(runs, folder, **stages):
    stages = {"segmenter": "segmenter", "structure": "transition", "relation": "relation"} | stages
    overrides = {f"model.{key}": str(runs / name / "model.tar.gz") for key, name in stages.items()}
    tiny.train("hung2020/pipeline.jsonnet", folder, overrides)
    return folder / "model.tar.gz"


@pytest.fixture(scope="module")
def pipeline(runs, tmp_path_factory):
    """With everything that it was made from deleted."""
    scratch = tmp_path_factory.mktemp("scratch")
    archive = join(shutil.copytree(runs, scratch / "runs"), scratch / "pipeline")
    moved = shutil.move(archive, tmp_path_factory.mktemp("pipeline"))
    shutil.rmtree(scratch)
    return moved


@pytest.mark.parametrize("name", SCORES)
def test_each_model_fits_and_reloads(runs, name):
    trained = tiny.metrics(runs / name)[f"best_validation_{SCORES[name]}"]
    assert evaluate_from_archive(runs / name / "model.tar.gz", DATA)[SCORES[name]] == trained == 100


def test_the_pipeline_is_evaluated_in_the_papers_columns(pipeline, capsys):
    metrics = evaluate_from_archive(pipeline, DATA)
    assert metrics["full"] == metrics["binary_macro_gold_edus_full"] == 100
    printed = capsys.readouterr().out
    assert "micro, multiway" in printed
    assert "macro, right-binarised" in printed
    assert printed.replace(" ", "").count("|EDU|+T|+R|+N|All|") == 2


def test_the_pipeline_predicts_multiway_trees_with_a_beam(pipeline):
    gold = list(read_trees(SAMPLE / "train/003.xml"))[6]
    (node,) = Predictor.from_path(pipeline, beam=3).predict(gold.text)["nodes"]
    assert (node["nuclearity"], node["relation"]) == ("NNNN", "并列类")


@pytest.mark.parametrize("name", ["pipeline", "cky"])
def test_any_text_is_parsed(pipeline, runs, name):
    parser = cdp_allennlp.load(pipeline if name == "pipeline" else runs / "cky/model.tar.gz")
    assert [document.text for document in parser.parse_many(AWKWARD.values())] == [
        *AWKWARD.values()
    ]


def test_mistakes_with_the_three_models(runs, pipeline, tmp_path, cdp):
    with pytest.raises(ModelError, match="cannot parse alone"):
        cdp_allennlp.load(runs / "segmenter/model.tar.gz")
    with pytest.raises(ModelError, match="not a structure model"):
        join(runs, tmp_path / "a", structure="relation")
    with pytest.raises(ModelError, match="train the pipeline's relation model first"):
        join(runs, tmp_path / "b", relation="absent")
    assert "give --model the archive itself" in cdp("export", pipeline, tmp_path / "c").err


def test_uda_is_an_option_of_the_complete_parser(encoder, tmp_path, monkeypatch):
    config = tmp_path / "parser.jsonnet"
    source = (tiny.ROOT / "training_configs/parser.jsonnet").read_text()
    source = source.replace("import 'lib", f"import '{tiny.ROOT}/training_configs/lib")
    config.write_text(
        source.replace("paraphrases: null", f"paraphrases: {json.dumps(PARAPHRASES)}")
    )
    losses, compute = [], ConsistencyLoss.__call__
    monkeypatch.setattr(
        ConsistencyLoss, "__call__", lambda *args: losses.append(compute(*args)) or losses[-1]
    )
    tiny.train(config, tmp_path / "run", tiny.small_parser(encoder))
    assert len(losses) == 16  # eight batches, twice through
    assert all(loss > 0 and loss.requires_grad for loss in losses)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"data_loader": {"batch_size": 2}}, "UDA needs both"),
        (
            {"data_loader.paraphrases": "fixtures/cdtb12/relations.json"},
            "8 pairs have no paraphrase",
        ),
    ],
)
def test_uda_is_never_silently_off(encoder, tmp_path, change, cause):
    with pytest.raises(InputError, match=cause):
        tiny.train("hung2020/relation.jsonnet", tmp_path, tiny.tiny_overrides(encoder) | change)


def test_the_english_pipeline_is_scored_as_yu_et_al_are(encoder, tmp_path, capsys):
    stages = {"segmenter": "segmenter", "structure": "transition", "relation": "relation"}
    for name in stages.values():
        overrides = tiny.tiny_overrides(encoder) | {"trainer.num_epochs": 1}
        tiny.train(f"hung2020/rst_dt/{name}.jsonnet", tmp_path / name, overrides)
    joined = {f"model.{key}": str(tmp_path / x / "model.tar.gz") for key, x in stages.items()}
    model = tiny.train("hung2020/rst_dt/pipeline.jsonnet", tmp_path / "pipeline", joined)
    assert "same-unit" in model.labels.relations
    metrics = evaluate_from_archive(tmp_path / "pipeline/model.tar.gz", str(ENGLISH / "TEST"))
    assert metrics["gold_edus_span"] >= metrics["original_gold_edus_span"] > 0
    assert "RST-Parseval, micro, right-binarised, coarse RST-DT" in capsys.readouterr().out
