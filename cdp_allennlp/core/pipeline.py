"""Segment, build, label, unbinarise: the steps from text to tree, for any network."""

from collections.abc import Sequence
from typing import Protocol

from cdp_allennlp.core.binarise import Direction, Split, unbinarise
from cdp_allennlp.core.labelling import LabelScores, LabelSet
from cdp_allennlp.core.segmentation import BoundaryScores, decode_edus
from cdp_allennlp.core.text import Span
from cdp_allennlp.core.tree import Node


class TreeScores(Protocol):
    """A network's view of a batch of segmented texts."""

    def build(self, beam: int) -> list[list[Split]]:
        """The best binary tree of each text."""

    def label_scores(self, splits: Sequence[tuple[int, Split]]) -> LabelScores:
        """Scores for binary nodes, each given with the index of its text."""


class Reading(Protocol):
    """A network's view of a batch of texts, none of them blank."""

    @property
    def texts(self) -> Sequence[str]: ...

    def boundary_scores(self, index: int) -> BoundaryScores: ...

    def tree_scores(self, edus: Sequence[Sequence[Span]]) -> TreeScores: ...


class Network(Protocol):
    @property
    def labels(self) -> LabelSet: ...

    @property
    def direction(self) -> Direction:
        """How the trees that it learnt from were binarised."""

    def read(self, texts: Sequence[str]) -> Reading: ...


def find_edus(reading: Reading, index: int) -> list[Span]:
    return decode_edus(reading.texts[index], reading.boundary_scores(index))


def label_trees(
    network: Network, scores: TreeScores, trees: Sequence[Sequence[Split]]
) -> list[list[Node]]:
    """Label binary trees, and restore their multiway nodes."""
    splits = [(index, split) for index, tree in enumerate(trees) for split in tree]
    labels = iter(network.labels.choose(scores.label_scores(splits)) if splits else ())
    return [
        unbinarise({split: next(labels) for split in tree}, network.direction) for tree in trees
    ]
