from hypothesis import given
from hypothesis import strategies as st

from cdp_allennlp.core.paragraphs import paragraph_trees
from tests.trees import documents, tree


def test_the_largest_subtrees_within_each_line():
    first = ("NS", "cause", "甲", "乙")
    document = tree(
        ("SN", "heading", "题", ("NNNN", "list", first, "丙", "丁", ("NS", "x", "戊", "己"))), "d"
    )
    trees = paragraph_trees(document.with_text("题\n甲乙丙\n丁\n戊己"))
    assert trees == [tree(("NN", "list", first, "丙"), "d-1"), tree(("NS", "x", "戊", "己"), "d-2")]
    assert paragraph_trees(document) == [document]


@given(documents(), st.randoms())
def test_every_node_within_a_line_is_kept_and_none_crosses_one(document, chance):
    document = document.with_text(
        "".join(e.text + chance.choice(["", "", "\n"]) for e in document.edus).strip()
    )

    def texts(source):
        return [(source.text[slice(*source.characters(n.edus))], n.relation) for n in source.nodes]

    kept = [node for piece in paragraph_trees(document) for node in texts(piece)]
    assert not any("\n" in text for text, _ in kept)
    for node in texts(document):
        if "\n" not in node[0]:
            kept.remove(node)
