"""Varying a treebank for training: short passages of a document, and a text without its lines."""

import random
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from cdp_allennlp.core.breaks import LINE_BREAK, Break, breaks_before
from cdp_allennlp.core.text import Span, is_chinese
from cdp_allennlp.core.tree import Document, Node

_JITTER = 0.4  # of a passage's length


def random_passages(document: Document, characters: int, chance: random.Random) -> list[Span]:
    """Ranges of EDUs that cover the document, in whole sentences, of about `characters` each.
    Where they end is random, but how many there are is not."""
    starts = [edu.start for edu in document.edus]
    breaks = breaks_before(document.text, starts)
    free = [index for index in range(1, len(starts)) if breaks[index] >= Break.SENTENCE]
    count = min(max(round(len(document.text) / characters), 1), len(free) + 1)
    cuts = []
    for number in range(1, count):
        aim = (number + chance.uniform(-_JITTER, _JITTER)) * len(document.text) / count
        cuts.append(min((abs(starts[index] - aim), index) for index in free)[1])
        free.remove(cuts[-1])
    return list(pairwise([0, *sorted(cuts), len(starts)]))


def passage(document: Document, edus: Span) -> Document:
    """A range of EDUs, with what is left of the tree: each node that has two children in it."""
    start, end = edus
    first, last = document.characters(edus)
    return Document.build(
        document.text[first:last],
        [(edu.start - first, edu.end - first) for edu in document.edus[start:end]],
        _nodes_within(document, start, end),
        document.id,
    )


def _nodes_within(document: Document, start: int, end: int) -> Iterator[Node]:
    for node in document.nodes:
        kept = [
            ((max(a, start) - start, min(b, end) - start), role)
            for (a, b), role in zip(node.children, node.nuclearity, strict=True)
            if a < end and b > start
        ]
        if len(kept) > 1:
            children, roles = zip(*kept, strict=True)
            # Satellites that have lost their nucleus are equals, as in `binarise`.
            nuclearity = "".join(roles) if "N" in roles else "N" * len(roles)
            yield replace(node, children=children, nuclearity=nuclearity)


def without_line_breaks(document: Document) -> Document:
    joint = "" if is_chinese(document.text) else " "
    return document.with_text(LINE_BREAK.sub(joint, document.text))
