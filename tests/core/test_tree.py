import pickle
from dataclasses import FrozenInstanceError

import pytest

from cdp_allennlp import Document, InputError, Node
from cdp_allennlp.core.binarise import binarise, unbinarise
from cdp_allennlp.core.text import join_edus, locate, remove_word_spaces
from cdp_allennlp.formats.jsonl import to_document
from cdp_allennlp.formats.page import page_section
from cdp_allennlp.formats.terminal import draw_tree
from tests.trees import chain, tree

EDUS = [(0, 1), (1, 2), (2, 3)]


def test_nodes_are_root_first_and_immutable():
    document = tree(("NS", "a", ("NN", "b", "甲", "乙"), ("SN", "c", "丙", "丁")))
    assert [node.relation for node in document.nodes] == ["a", "b", "c"]
    assert document.characters(document.nodes[2].edus) == (2, 4)
    with pytest.raises(FrozenInstanceError):
        document.text = ""


def test_a_very_deep_tree_compares_pickles_converts_and_draws():
    deep = chain(5000)
    assert pickle.loads(pickle.dumps(deep)) == to_document(deep.to_json()) == deep
    assert deep.with_nodes(unbinarise(binarise(deep.nodes, "left"), "left")) == deep
    assert "[5000] 字" in draw_tree(deep)
    assert page_section(deep).count("<button aria") == 4999


@pytest.mark.parametrize(
    ("edus", "nodes", "cause"),
    [
        ([(0, 1), (2, 3)], [], r"no EDU covers the text at \[1, 2\)"),
        ([(0, 2)], [], "no EDU covers the text from offset 2"),
        ([(0, 2), (1, 3)], [], "EDU 2 is empty, out of order"),
        (EDUS, [(((0, 1), (1, 3)), "NS")], r"no node joins EDUs \[1, 3\]"),
        (EDUS, [(((0, 1), (1, 2)), "NS")], r"expected a node over EDUs \[0, 3\]"),
        (EDUS, [(((0, 1), (2, 3)), "NS")], "not adjacent"),
        (EDUS, [(tuple(EDUS), "NS")], "N or S for each child"),
        (EDUS, [(tuple(EDUS), "NXS")], "N or S for each child"),
        (EDUS, [(tuple(EDUS), "SSS")], "no nucleus"),
        (EDUS, [(tuple(EDUS), "NNN")] * 2, "no place in the tree"),
    ],
)
def test_what_is_not_a_tree_is_refused(edus, nodes, cause):
    with pytest.raises(InputError, match=cause):
        Document.build("甲乙丙", edus, [Node(*node, "r") for node in nodes])


def test_edus_are_found_whatever_their_white_space():
    assert locate("\ufeff 天下雨，\r\n比赛\u200b取消 ", ["天 下雨 ，", "比赛取消\n"]) == [
        (2, 6),
        (8, 13),
    ]


@pytest.mark.parametrize(
    ("edus", "cause"),
    [
        (["天下雨，", "比赛照常"], r"EDU 2 has '照常' where the text has '取消' \(offset 6\)"),
        (["天下雨，"], "no EDU covers the text from offset 4"),
        (["天下雨，", " ", "比赛取消"], "EDU 2 is blank"),
        (["天下雨，比赛取消了"], "EDU 1 runs past the end"),
    ],
)
def test_edus_that_do_not_spell_the_text_are_named(edus, cause):
    with pytest.raises(InputError, match=cause):
        locate("天下雨，比赛取消", edus)


def test_only_word_spaces_are_removed():
    assert remove_word_spaces("他 说 “ New York 很 大 ” 。") == "他说“New York很大”。"
    for untouched in ("It rained , so we left .", "新华社北京一月电 今天全市普降大雪"):
        assert remove_word_spaces(untouched) == untouched


def test_joining_edus_leaves_no_sign_of_their_boundaries():
    assert join_edus(["天下雨了，", "比赛取消。"]) == "天下雨了，比赛取消。"
    assert join_edus(["天 下雨 了 ，", "比赛 取消 。"]) == "天 下雨 了 ， 比赛 取消 。"
    assert join_edus(["我们都在用 Python", "Rust 也不错"]) == "我们都在用 Python Rust 也不错"
    assert join_edus(["It rained,", "so we left."]) == "It rained, so we left."
