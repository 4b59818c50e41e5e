import shutil

import numpy as np
import pytest

import cdp_allennlp
from cdp_allennlp.core import calibration
from cdp_allennlp.core.calibration import Outcomes
from cdp_allennlp.formats.inputs import read_trees
from tests.trees import SAMPLE, assert_same_trees, certain, tree

WEIGHTS = [0.5, 0.6, -1.0]


def simulated(seed):
    chance = np.random.default_rng(seed)
    rows = np.stack([np.ones(4000), chance.normal(1, 2, 4000), chance.uniform(0, 3, 4000)], axis=1)
    right = chance.random(4000) < 1 / (1 + np.exp(-rows @ WEIGHTS))
    return Outcomes(1 / (1 + np.exp(-rows[:, 1])), rows, right.astype(float))


def test_the_fit_finds_the_true_weights_and_removes_the_error():
    documents = list(map(simulated, range(4)))
    assert calibration.fit(calibration.pooled(documents)) == pytest.approx(WEIGHTS, abs=0.1)
    assert calibration.expected_error(calibration.pooled(documents)) > 15
    assert calibration.expected_error(calibration.cross_validated(documents)) < 2


def test_a_document_is_not_calibrated_on_itself():
    right, wrong = (simulated(0)._replace(right=np.full(4000, x)) for x in (1.0, 0.0))
    assert calibration.expected_error(calibration.cross_validated([right, wrong])) > 99


def test_the_expected_error_weighs_each_bin_by_its_nodes():
    nodes = Outcomes(np.array([0.95, 0.95, 0.95, 0.15]), np.empty(0), np.array([1, 1, 0, 0]))
    assert calibration.expected_error(nodes) == pytest.approx(100 * (0.85 + 0.15) / 4)


def test_a_node_is_right_only_with_its_span_nuclearity_and_fine_label():
    gold = tree(("NS", "causal-result", ("NN", "joint-list", "甲", "乙"), "丙"))
    other = tree(("NS", "causal-cause", ("NN", "joint-list", "甲", "乙"), "丙"))
    assert calibration.outcomes(gold, other).right.tolist() == [0, 1]


def test_cdp_calibrate_changes_confidence_alone_on_both_backends(whole_folder, tmp_path, cdp):
    folder = shutil.copytree(whole_folder, tmp_path / "model")
    first = cdp("calibrate", folder, SAMPLE / "test")
    assert (first.status, "cross-validated" in first.out) == (0, True)
    manifest = (folder / "model.json").read_bytes()
    assert cdp("calibrate", folder, SAMPLE / "test") == first
    assert (folder / "model.json").read_bytes() == manifest

    light, heavy = (cdp_allennlp.load(folder, backend=name) for name in ("fp32", "torch"))
    assert_same_trees(light, heavy)
    text = next(read_trees(SAMPLE / "train/003.xml")).text
    before, after = cdp_allennlp.load(whole_folder, backend="fp32").parse(text), light.parse(text)
    assert certain(before) == certain(after)
    assert after.nodes[0].confidence < before.nodes[0].confidence


def test_one_tree_is_too_few(whole_folder, cdp):
    status, _, err = cdp("calibrate", whole_folder, "fixtures/rstdt/TEST/wsj_9951.out.dis")
    assert (status, "two or more trees, not 1" in err) == (1, True)
