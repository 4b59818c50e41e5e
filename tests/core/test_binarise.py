from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cdp_allennlp.core.binarise import Label, binarise, binary_document, unbinarise
from tests.trees import binary_trees, chain, documents, tree

FLAT = tree(("NNN", "list", "甲", "乙", "丙"))
LEFT = tree(("NN", "list", ("NN", "list", "甲", "乙"), "丙"))
RIGHT = tree(("NN", "list", "甲", ("NN", "list", "乙", "丙")))


def test_directions():
    assert binary_document(FLAT, "left") == LEFT
    assert binary_document(FLAT, "right") == RIGHT


def test_only_the_mark_tells_a_multiway_node_from_a_nested_one():
    assert binarise(FLAT.nodes, "left").keys() == binarise(LEFT.nodes, "left").keys()
    assert binarise(FLAT.nodes, "left") != binarise(LEFT.nodes, "left")


@given(documents(), st.sampled_from(["left", "right"]))
def test_binarisation_is_invertible(document, direction):
    labels = binarise(document.nodes, direction)
    assert len(labels) == len(document.edus) - 1
    assert document.with_nodes(unbinarise(labels, direction)) == document


@pytest.mark.parametrize("direction", ["left", "right"])
def test_any_predicted_labels_give_a_tree_that_keeps_their_spans(direction):
    choices = [Label(*parts) for parts in product(["NS", "SN", "NN"], "ab", [False, True])]
    for splits in binary_trees(0, 4):
        for labels in product(choices, repeat=3):
            nodes = unbinarise(dict(zip(splits, labels, strict=True)), direction)
            assert binarise(chain(4).with_nodes(nodes).nodes, direction).keys() == splits
