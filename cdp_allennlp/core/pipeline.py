"""Segment, build, label, unbinarise: the steps from text to tree, for any network."""

from collections.abc import Sequence
from typing import Protocol

from cdp_allennlp.core.binarise import Direction, Split, unbinarise
from cdp_allennlp.core.calibration import Calibration
from cdp_allennlp.core.labelling import LabelScores, LabelSet
from cdp_allennlp.core.segmentation import BoundaryScores, decode_edus
from cdp_allennlp.core.text import Span
from cdp_allennlp.core.tree import Node


class LabelScorer(Protocol):
    def label_scores(self, splits: Sequence[tuple[int, Split]]) -> LabelScores:
        """Scores for binary nodes, each given with the index of its text."""


class TreeScores(LabelScorer, Protocol):
    """A network's view of a batch of segmented texts."""

    def build(self, beam: int) -> list[list[Split]]:
        """The best binary tree of each text."""


class BoundaryScorer(Protocol):
    @property
    def texts(self) -> Sequence[str]: ...

    def boundary_scores(self, index: int) -> BoundaryScores: ...


class Reading(BoundaryScorer, Protocol):
    """A network's view of a batch of texts, none of them blank."""

    def tree_scores(self, edus: Sequence[Sequence[Span]]) -> TreeScores: ...


class Network(Protocol):
    calibration: Calibration | None

    @property
    def labels(self) -> LabelSet: ...

    @property
    def direction(self) -> Direction:
        """How the trees that it learnt from were binarised."""

    @property
    def beam(self) -> int:
        """The width that it is best used with."""

    def read(self, texts: Sequence[str]) -> Reading: ...


def find_edus(scorer: BoundaryScorer, index: int) -> list[Span]:
    return decode_edus(scorer.texts[index], scorer.boundary_scores(index))


def label_trees(
    labels: LabelSet, direction: Direction, scorer: LabelScorer, trees: Sequence[Sequence[Split]]
) -> list[list[Node]]:
    """Label binary trees, and restore their multiway nodes."""
    splits = [(index, split) for index, tree in enumerate(trees) for split in tree]
    chosen = iter(labels.choose(scorer.label_scores(splits)) if splits else ())
    return [unbinarise({split: next(chosen) for split in tree}, direction) for tree in trees]
