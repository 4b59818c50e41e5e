import json
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cdp_allennlp import Document, InputError
from cdp_allennlp.core.binarise import binary_document
from cdp_allennlp.core.text import cut, visible
from cdp_allennlp.formats.cdtb import read_cdtb
from cdp_allennlp.formats.dis import read_dis
from cdp_allennlp.formats.inputs import read_trees
from cdp_allennlp.formats.rs3 import read_rs3
from tests.trees import AWKWARD, SAMPLE, chain, documents, tree, written

READERS = {"rs3": read_rs3, "dis": read_dis, "cdtb": lambda x: next(read_cdtb(x)).with_id(None)}
TRAPS = [
    *"雨a |&<>\"'()_!\n\r\t\0\x1b\u3000\ud800\uffff",
    "_!) )",
    "<P>",
    "&amp;",
    "&#65;",
    "]]>",
    "?>",
]
EDUS = st.lists(st.sampled_from(TRAPS), min_size=1, max_size=6).map("".join).filter(visible)
EXAMPLE = tree(
    ("SN", "cause", "雨，", ("NNN", "list", "甲，", ("NS", "list", "乙", "（注）"), "丙。"))
)


def assert_round_trip(format, document):
    source = written(format, document)
    if format != "dis":
        ElementTree.fromstring(source)
    again = READERS[format](source)
    assert [edu.text for edu in again.edus] == [edu.text for edu in document.edus]
    assert again.nodes == document.nodes
    assert format == "dis" or again == document


@pytest.mark.parametrize("format", READERS)
@given(document=documents(EDUS))
def test_any_text_survives(format, document):
    assert_round_trip(format, binary_document(document, "right"))


@pytest.mark.parametrize("format", READERS)
@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_texts_survive(format, name):
    spans = cut(AWKWARD[name], range(0, len(AWKWARD[name]), 7))
    assert_round_trip(format, Document.build(AWKWARD[name], spans, chain(len(spans)).nodes))


@pytest.mark.parametrize("format", READERS)
def test_multinuclear_nodes_and_paragraphs_survive(format):
    inner = "NN", "list", "甲", "乙"
    for document in (
        EXAMPLE.with_text("\u3000雨，\r\n甲， 乙（注）丙。\n"),
        tree(("NS", "list", inner, "丙")),
    ):
        assert READERS[format](written(format, document)) == document


def test_the_sample_survives_as_cdtb():
    trees = [document for file in SAMPLE.glob("*/*.xml") for document in read_trees(file)]
    assert list(read_cdtb(written("cdtb", *trees), "other")) == trees


def test_edus_without_a_tree():
    segmented = EXAMPLE.with_nodes([])
    for format in ("rs3", "cdtb"):
        assert_round_trip(format, segmented)
    with pytest.raises(InputError, match="choose rs3 or json"):
        written("dis", segmented)


def test_an_edit_wins_over_the_kept_text():
    source = written("rs3", EXAMPLE.with_text("雨，\n甲，乙（注）丙。"))
    assert read_rs3(source.replace(">雨，<", ">雪，<")).text == "雪，甲，乙（注）丙。"


def test_rsd():
    rows = [line.split("\t") for line in written("rsd", EXAMPLE).splitlines()]
    assert [(row[0], row[1], row[6], row[7]) for row in rows] == [
        ("1", "雨，", "2", "cause_r"),
        ("2", "甲，", "0", "ROOT"),
        ("3", "乙", "2", "list_m"),
        ("4", "（注）", "3", "list_r"),
        ("5", "丙。", "2", "list_m"),
    ]
    assert written("rsd", tree("a\tb\nc")).split("\t")[1] == "a b c"


def test_rsd_equals_the_corpus(gcdt):
    def links(source):
        return [line.split("\t")[6:8] for line in source.strip().splitlines()]

    differing = [
        (file.stem, ours, theirs)
        for file in sorted(gcdt.glob("data/rs3/*/*.rs3"))
        for ours, theirs in zip(
            links(written("rsd", *read_trees(file))),
            links((gcdt / "data/rsd" / file.parent.name / f"{file.stem}.rsd").read_text("utf-8")),
            strict=True,
        )
        if ours != theirs
    ]
    # The one group whose nuclei disagree: a node has one relation.
    ((name, ours, theirs),) = differing
    assert (name, ours[0], theirs[1]) == ("gcdt_bio_higuchi", theirs[0], "joint-list_m")


def test_the_json_of_hung_et_al():
    inner = {"sense": "list", "center": "3"}
    document = tree(("SN", "cause", "雨，", ("NNN", "list", "甲", "乙", "丙")), "a")
    assert json.loads(written("hung", document)) == {
        "id": "a",
        "EDUs": ["雨，", "甲", "乙", "丙"],
        "trees": {
            "args": ["雨，", {"args": ["甲", "乙", "丙"], **inner}],
            "sense": "cause",
            "center": "2",
        },
        "relations": [
            {"arg1": "甲", "arg2": "乙", "arg3": "丙", **inner},
            {"arg1": "雨，", "arg2": "甲乙丙", "sense": "cause", "center": "2"},
        ],
    }


@given(documents(EDUS))
def test_the_diagram_is_well_formed_and_has_an_arc_for_each_satellite(document):
    paths = [x.get("d", "") for x in ElementTree.fromstring(written("svg", document))]
    assert sum("C" in path for path in paths) == sum(
        n.nuclearity.count("S") for n in document.nodes
    )
    assert written("svg", document) in document._repr_html_()


@pytest.mark.parametrize("format", ["tree", "html", "svg", "rsd", "hung", *READERS])
def test_depth_is_no_problem(format):
    assert written(format, chain(1500)).count("elaboration") >= 1499
    assert written(format, tree("雨")).count("雨") >= 1
    written(format, Document(""))
