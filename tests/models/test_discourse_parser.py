import pytest
import torch
from safetensors.torch import load_file

import cdp_allennlp
from cdp_allennlp import Document, InputError
from cdp_allennlp.core.text import visible
from cdp_allennlp.formats.inputs import read_trees
from tests import tiny
from tests.trees import AWKWARD, SAMPLE, assert_same_trees, certain, tree


def test_it_learns_the_sample_by_heart(run):
    metrics = tiny.metrics(run)
    for key in ("segmentation", "span", "nuclearity", "relation", "full", "gold_edus_full"):
        assert metrics[f"best_validation_{key}"] > 90


def test_the_reloaded_model_restores_a_multiway_node(parser):
    gold = list(read_trees(SAMPLE / "train/003.xml"))[6]
    assert gold.nodes[0].nuclearity == "NNNN"
    parsed = parser.parse(gold.text, id=gold.id)
    assert certain(parsed) == gold
    assert 0.5 < parsed.nodes[0].confidence <= 1


@pytest.mark.parametrize("name", AWKWARD)
def test_any_text_gives_a_whole_tree(parser, name):
    text = AWKWARD[name]
    document = parser.parse(text)
    assert document.text == text
    assert visible("".join(edu.text for edu in document.edus)) == visible(text)
    assert bool(document.nodes) == (len(document.edus) > 1)
    wrapped = name in ("pdf-hard-wrapped", "markdown")  # the latter has a code fence
    assert any("\n" in edu.text for edu in document.edus) == wrapped


def test_a_batch_gives_what_single_texts_give(parser):
    texts = list(AWKWARD.values())
    assert list(map(certain, parser.parse_many(texts))) == [certain(parser.parse(t)) for t in texts]
    with pytest.raises(InputError, match="use parse for one"):
        parser.parse_many("雨")


def test_given_edus_are_kept_even_inside_a_token_or_longer_than_a_window(parser):
    edus = ["a", "b", "\u0301", "雨" * 700, "½", "。"]
    for document in (parser.parse("".join(edus), edus), parser.parse(edus=edus)):
        assert [edu.text for edu in document.edus] == edus
        assert document.nodes[0].edus == (0, 6)
    assert parser.parse("", []) == Document("")


def test_segment_finds_the_same_edus_and_no_tree(parser):
    text = AWKWARD["plain-control"]
    assert parser.segment(text) == parser.parse(text).with_nodes([])


def test_trees_with_nothing_to_learn_or_unknown_labels_have_a_loss(archive):
    model = cdp_allennlp.load(archive).network
    for document in (tree("雨"), tree(("NS", "never seen", "雨，", "雪。"))):
        assert torch.isfinite(model([document])["loss"])


@pytest.mark.parametrize(
    ("settings", "changed"),
    [
        ({"tuning": "frozen"}, set()),
        ({"tuning": "full"}, {"embeddings", "layer.0", "layer.1"}),
        ({"tuning": "full", "tuned_layers": 1}, {"layer.1"}),
        ({"tuning": "lora"}, {"lora"}),
    ],
)
def test_each_tuning_changes_its_own_weights_and_reloads(encoder, tmp_path, cdp, settings, changed):
    overrides = tiny.small_parser(encoder) | {f"model.encoder.{k}": v for k, v in settings.items()}
    model = tiny.train("parser.jsonnet", tmp_path / "run", overrides).eval()
    before, moved = load_file(encoder / "model.safetensors"), []
    for name, weight in model.encoder.transformer.state_dict().items():
        if "lora_B" in name and weight.any():
            moved.append("lora")
        elif "lora" not in name and not torch.equal(
            weight, before["bert." + name.replace(".base_layer", "")]
        ):
            moved.append(name)
    assert {
        part for part in ("embeddings", "layer.0", "layer.1", "lora") if part in str(moved)
    } == changed

    assert cdp("export", tmp_path / "run/model.tar.gz", tmp_path / "folder").status == 0
    edus = ["起风了，", "船靠岸，", "网收起，", "人回家。"]
    from_archive = cdp_allennlp.load(tmp_path / "run/model.tar.gz").parse(edus=edus)
    assert cdp_allennlp.load(tmp_path / "folder", backend="torch").parse(edus=edus) == from_archive
    assert_same_trees(cdp_allennlp.load(tmp_path / "folder", backend="fp32"), model.parser())
    assert certain(model.parser().parse(edus=edus)) == certain(from_archive)
