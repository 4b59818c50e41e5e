"""Multiway trees to binary trees, and back.

`(X Y Z)` and `((X Y) Z)` have the same left-binarised shape, so the conversion is invertible
only because the nodes that it adds are marked as artificial.
"""

from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

from cdp_allennlp.core.errors import InputError
from cdp_allennlp.core.text import Span
from cdp_allennlp.core.tree import Document, Node

Direction = Literal["left", "right"]


class Split(NamedTuple):
    """A binary node: EDUs `[start, middle)` joined with `[middle, end)`."""

    start: int
    middle: int
    end: int

    @property
    def children(self) -> tuple[Span, Span]:
        return (self.start, self.middle), (self.middle, self.end)


class Label(NamedTuple):
    nuclearity: str
    relation: str
    artificial: bool = False
    confidence: float | None = None


def as_direction(name: str) -> Direction:
    if name not in ("left", "right"):
        raise InputError(f"binarisation is 'left' or 'right', not {name!r}")
    return "left" if name == "left" else "right"


def binarise(nodes: Iterable[Node], direction: Direction) -> dict[Split, Label]:
    """Left gives `((X Y) Z)`, right gives `(X (Y Z))`."""
    labels = {}
    for node in nodes:
        size = len(node.children)
        for middle in range(1, size):
            first, last = (0, middle + 1) if direction == "left" else (middle - 1, size)
            sides = node.nuclearity[first:middle], node.nuclearity[middle:last]
            nuclearity = "".join("N" if "N" in side else "S" for side in sides)
            split = Split(
                node.children[first][0], node.children[middle][0], node.children[last - 1][1]
            )
            # Two satellites are equals. Their parent's S tells `unbinarise` what they were.
            labels[split] = Label(
                nuclearity.replace("SS", "NN"), node.relation, last - first < size, node.confidence
            )
    return labels


def unbinarise(labels: Mapping[Split, Label], direction: Direction) -> list[Node]:
    """Dissolve each artificial node into its parent.

    A predicted mark is ignored where `binarise` could not have put it: on the other side of
    its parent, or under another relation.
    """
    side = 0 if direction == "left" else 1
    nodes: dict[Span, Node] = {}
    artificial: set[Span] = set()
    for split in sorted(labels, key=lambda split: split.end - split.start):
        label = labels[split]
        children, letters = list(split.children), list(label.nuclearity)
        if children[side] in artificial and nodes[children[side]].relation == label.relation:
            piece = nodes.pop(children[side])
            children[side : side + 1] = piece.children
            letters[side] = piece.nuclearity if letters[side] == "N" else "S" * len(piece.children)
        node = Node(tuple(children), "".join(letters), label.relation, label.confidence)
        nodes[node.edus] = node
        if label.artificial:
            artificial.add(node.edus)
    return list(nodes.values())


def binary_document(document: Document, direction: Direction) -> Document:
    """The document with a plain binary tree, as binary metrics and formats see it."""
    return document.with_nodes(
        Node(split.children, label.nuclearity, label.relation, label.confidence)
        for split, label in binarise(document.nodes, direction).items()
    )
