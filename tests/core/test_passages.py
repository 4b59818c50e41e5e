import random

from hypothesis import given
from hypothesis import strategies as st

from cdp_allennlp.core.passages import passage, random_passages, without_line_breaks
from tests.trees import documents, tree


@given(documents(), st.data())
def test_a_passage_keeps_every_node_that_lies_within_it(document, data):
    start = data.draw(st.integers(0, len(document.edus) - 1))
    end = data.draw(st.integers(start + 1, len(document.edus)))
    part = passage(document, (start, end))
    assert [edu.text for edu in part.edus] == [edu.text for edu in document.edus[start:end]]
    assert bool(part.nodes) == (end - start > 1)
    assert {
        (x.edus[0] + start, x.edus[1] + start, x.nuclearity, x.relation) for x in part.nodes
    } >= {
        (*x.edus, x.nuclearity, x.relation)
        for x in document.nodes
        if start <= x.edus[0] and x.edus[1] <= end
    }


def test_a_node_that_is_cut_keeps_its_label():
    whole = tree(("SN", "cause", ("NN", "list", "甲", "乙"), ("NS", "result", "丙", "丁")))
    assert passage(whole, (1, 3)) == tree(("SN", "cause", "乙", "丙"))


def test_passages_are_whole_sentences_and_always_as_many():
    document = tree(("N" * 40, "list", *["甲乙，", "丙。"] * 20))
    cuts = {tuple(random_passages(document, 20, random.Random(seed))) for seed in range(20)}
    assert len(cuts) > 10
    for ranges in cuts:
        assert len(ranges) == 5
        assert [index for span in ranges for index in range(*span)] == list(range(40))
        assert all(start % 2 == 0 for start, _ in ranges)
    assert len(random_passages(document, 1, random.Random(0))) == 20


def test_lines_are_joined_as_the_language_would_join_them():
    assert without_line_breaks(tree(("NN", "x", "标题\n", "正文。"))).text == "标题正文。"
    assert without_line_breaks(tree(("NN", "x", "Title\n", "Body."))).text == "Title Body."
