"""From the probability of a node's label to the probability that the whole node is right."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from cdp_allennlp.core.parseval import Metric, Parseval, edges
from cdp_allennlp.core.relations import scheme_of
from cdp_allennlp.core.tree import Document, Node

RAW_TEXT, GIVEN_EDUS = "raw_text", "given_edus"
Calibration = Mapping[str, Sequence[float]]
"""For each of the two inputs, the weights of a logistic regression on `features`."""

_FEATURES = 3
_RIDGE = 0.1  # keeps the weights finite when every node is right
_BINS = 10


class Outcomes(NamedTuple):
    """A row for each predicted node."""

    confidence: np.ndarray
    features: np.ndarray
    right: np.ndarray


def features(nodes: Sequence[Node]) -> np.ndarray:
    """The label's log-odds, and the node's length: a long span is far more often a wrong one."""
    label = np.clip([node.confidence or 0.0 for node in nodes], 1e-4, 1 - 1e-4)
    edus = [node.edus[1] - node.edus[0] for node in nodes]
    return np.stack([np.ones(len(nodes)), np.log(label / (1 - label)), np.log(edus)], axis=1)


def calibrated(nodes: Sequence[Node], weights: Sequence[float]) -> list[Node]:
    chances = _logistic(features(nodes) @ weights).round(4).tolist()
    return [replace(node, confidence=x) for node, x in zip(nodes, chances, strict=True)]


def outcomes(gold: Document, predicted: Document) -> Outcomes:
    """A node is right if the gold tree has its characters, its nuclearity and its relation."""
    parseval = Parseval(scheme_of([gold]), Metric(tree="multiway", labels="fine"))
    wanted, found, places = parseval.nodes(gold), parseval.nodes(predicted), edges(predicted)
    spans = [(places[node.edus[0]], places[node.edus[1]]) for node in predicted.nodes]
    return Outcomes(
        np.array([node.confidence for node in predicted.nodes]),
        features(predicted.nodes),
        np.array([wanted.get(span) == found[span] for span in spans], float),
    )


def pooled(documents: Sequence[Outcomes]) -> Outcomes:
    return Outcomes(*map(np.concatenate, zip(*documents, strict=True)))


def fit(nodes: Outcomes) -> list[float]:
    """By Newton's method."""
    weights = np.zeros(_FEATURES)
    for _ in range(25):
        chances = _logistic(nodes.features @ weights)
        slope = nodes.features.T @ (chances - nodes.right) + _RIDGE * weights
        curvature = (nodes.features.T * chances * (1 - chances)) @ nodes.features
        weights -= np.linalg.solve(curvature + _RIDGE * np.eye(_FEATURES), slope)
    return list(weights.round(4).tolist())


def cross_validated(documents: Sequence[Outcomes]) -> Outcomes:
    """Each document's nodes, calibrated on all the others."""
    held_out = []
    for index, nodes in enumerate(documents):
        weights = fit(pooled([*documents[:index], *documents[index + 1 :]]))
        held_out.append(nodes._replace(confidence=_logistic(nodes.features @ weights)))
    return pooled(held_out)


def expected_error(nodes: Outcomes) -> float:
    """The mean gap between confidence and accuracy over ten bins of equal width, in percent."""
    bins = np.minimum((nodes.confidence * _BINS).astype(int), _BINS - 1)
    gaps = np.bincount(bins, nodes.confidence - nodes.right)
    return float(100 * np.abs(gaps).sum() / len(bins))


def _logistic(log_odds: np.ndarray) -> np.ndarray:
    return np.asarray(0.5 + 0.5 * np.tanh(log_odds / 2))
