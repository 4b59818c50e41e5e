"""Trees for tests: written by hand, enumerated, or drawn at random."""

import io
import json
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest
from hypothesis import strategies as st

from cdp_allennlp import Document, Node, Request
from cdp_allennlp.core.binarise import Split
from cdp_allennlp.core.text import locate
from cdp_allennlp.formats.inputs import read_trees
from cdp_allennlp.formats.outputs import writing

ROOT = Path(__file__).parent.parent
SAMPLE = ROOT / "fixtures/cdtb14"
ENGLISH = ROOT / "fixtures/rstdt"
AWKWARD = {
    record["id"]: record["text"]
    for record in map(json.loads, (ROOT / "fixtures/awkward_texts.jsonl").read_bytes().splitlines())
}


def tree(spec, id=None):
    """A document from `("SN", "cause", "甲，", ("NN", "list", "乙，", "丙。"))`."""
    edus, nodes = [], []

    def walk(item):
        if isinstance(item, str):
            edus.append(item)
            return len(edus) - 1, len(edus)
        nodes.append(Node(tuple([walk(child) for child in item[2:]]), item[0], item[1]))
        return nodes[-1].edus

    walk(spec)
    return Document.build("".join(edus), locate("".join(edus), edus), nodes, id)


def chain(size):
    nodes = [Node(((n, n + 1), (n + 1, size)), "NS", "elaboration") for n in range(size - 1)]
    return Document.build("字" * size, [(n, n + 1) for n in range(size)], nodes)


@cache
def binary_trees(start, end):
    if end - start == 1:
        return [frozenset()]
    return [
        left | right | {Split(start, middle, end)}
        for middle in range(start + 1, end)
        for left in binary_trees(start, middle)
        for right in binary_trees(middle, end)
    ]


@st.composite
def _node(draw, children):
    below = draw(st.lists(children, min_size=2, max_size=4))
    letters = st.text("NS", min_size=len(below), max_size=len(below)).filter(lambda s: "N" in s)
    return draw(letters), draw(st.sampled_from(["joint-list", "causal-cause"])), *below


def documents(edus=None):
    edus = st.sampled_from(["甲，", "乙乙。", "ab c"]) if edus is None else edus
    return st.recursive(edus, _node, max_leaves=12).map(tree)


def certain(document):
    """Without confidences, whose last digit may differ between batches and backends."""
    return document.with_nodes(replace(node, confidence=None) for node in document.nodes)


def assert_same_trees(parser, reference):
    texts = [document.text for document in read_trees(SAMPLE / "train/003.xml")]
    requests = [*texts, "\n".join(texts * 3), Request.of(edus=list(texts[0][:12]))]
    for ours, theirs in zip(*(p.parse_many(requests) for p in (parser, reference)), strict=True):
        assert certain(ours) == certain(theirs)
        confidences = [node.confidence for node in theirs.nodes]
        assert [node.confidence for node in ours.nodes] == pytest.approx(confidences, abs=0.011)


def written(format, *items):
    stream = io.BytesIO()
    with writing(format, stream) as write:
        for item in items:
            write(item)
    return stream.getvalue().decode()
