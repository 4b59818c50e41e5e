import pytest
from hypothesis import given
from hypothesis import strategies as st

from cdp_allennlp import Document, InputError
from cdp_allennlp.core.text import visible
from tests.trees import chain, documents, tree

FERRY = "NN", "same-unit", ("NS", "elaboration", "渡口", "（在北岸）"), "停航。"
EXAMPLE = tree(
    ("NS", "concession", ("SN", "cause", "因为下雨，", FERRY), ("NS", "a", "路还通，", "但远。"))
)


@pytest.mark.parametrize(
    ("size", "summary"),
    [
        (0, ""),
        (5, "渡口停航。"),
        (9, "渡口停航。路还通，"),
        (14, "因为下雨，渡口停航。路还通，"),
        (99, EXAMPLE.text),
    ],
)
def test_a_summary_grows_from_the_nucleus(size, summary):
    assert EXAMPLE.summary(size) == summary


@given(st.integers(0, 30))
def test_the_parts_of_a_unit_stay_together(size):
    assert ("渡口" in EXAMPLE.summary(size)) == ("停航" in EXAMPLE.summary(size))


def test_a_summary_keeps_spaces_and_lines():
    document = tree(("NN", "a", ("NS", "b", "We left", "as it rained."), "Bye."))
    assert document.with_text("We left as it rained.\nBye.").summary(12) == "We left Bye."
    assert document.with_text("We left as it rained.\nBye.").summary(99).count("\n") == 1


def test_chunks_are_cut_at_the_highest_boundary():
    assert [chunk.text for chunk in EXAMPLE.chunks(20)] == [
        "因为下雨，渡口（在北岸）停航。",
        "路还通，但远。",
    ]
    assert [chunk.edus for chunk in EXAMPLE.chunks(10)] == [(0, 1), (1, 4), (4, 6)]


@given(documents(), st.integers(1, 30))
def test_whatever_the_tree(document, size):
    chunks = document.chunks(size)
    assert visible("".join(chunk.text for chunk in chunks)) == visible(document.text)
    assert all(0 < len(x.text) <= size and x.text == document.text[x.start : x.end] for x in chunks)
    for start, end in (document.characters(node.edus) for node in document.nodes):
        assert end - start > size or any(x.start <= start and end <= x.end for x in chunks)
    assert len(document.summary(size)) <= size
    assert document.summary(len(document.text)) == document.text


def test_edge_cases():
    assert (Document("").summary(5), Document("").chunks(5)) == ("", [])
    assert len(chain(5000).summary(10)) == 10
    assert [x.text for x in tree("ab cd👍🏽ef").chunks(3)] == ["ab", "cd", "👍🏽e", "f"]
    assert EXAMPLE.with_nodes([]).summary(7) == "因为下雨，渡口"
    with pytest.raises(InputError, match="1 or more"):
        EXAMPLE.chunks(0)
