"""From a classifier's probabilities to the label of a binary node."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from cdp_allennlp.core.binarise import Label
from cdp_allennlp.core.relations import detect_scheme

NUCLEARITIES = ("NS", "SN", "NN")


class LabelScores(NamedTuple):
    """Log-probabilities, one row a node."""

    relation: np.ndarray  # (nodes, relations)
    nuclearity: np.ndarray  # (nodes, 3)
    artificial: np.ndarray  # (nodes, 2)


class LabelSet:
    """The pairs of nuclearity and relation that a treebank has. No other pair is predicted."""

    def __init__(self, pairs: Iterable[tuple[str, str]]) -> None:
        self.pairs = sorted(set(pairs))
        self.relations = sorted({relation for _, relation in self.pairs})
        self.head_sizes = [len(self.relations), len(NUCLEARITIES), 2]
        self.scheme = detect_scheme(self.relations)
        self._relation = [self.relations.index(relation) for _, relation in self.pairs]
        self._nuclearity = [NUCLEARITIES.index(nuclearity) for nuclearity, _ in self.pairs]
        groups = [(nuclearity, self.scheme.coarse(relation)) for nuclearity, relation in self.pairs]
        self._same_group = np.array([[a == b for a in groups] for b in groups])

    def choose(self, scores: LabelScores) -> list[Label]:
        """Take the likeliest nuclearity and coarse class, then the likeliest label within them,
        so that a class does not lose for having many members."""
        joint = scores.relation[:, self._relation] + scores.nuclearity[:, self._nuclearity]
        probabilities = np.exp(joint - joint.max(axis=1, keepdims=True), dtype=float)
        probabilities /= probabilities.sum(axis=1, keepdims=True)
        in_best_group = self._same_group[(probabilities @ self._same_group).argmax(axis=1)]
        chosen = (probabilities * in_best_group).argmax(axis=1)
        return [
            Label(
                self.pairs[pair][0],
                self.pairs[pair][1],
                bool(mark.argmax()),
                round(float(row[pair]), 4),
            )
            for pair, row, mark in zip(chosen, probabilities, scores.artificial, strict=True)
        ]
