"""Scoring one seed's models on held-out trees."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch

from cdp_allennlp.core.parser import Parser, Request
from cdp_allennlp.core.parseval import Metric, Parseval
from cdp_allennlp.core.relations import scheme_of
from cdp_allennlp.core.tree import Document
from cdp_allennlp.experiments.baseline import RightBranching
from cdp_allennlp.experiments.systems import BASELINE, RELATION_MODELS, System
from cdp_allennlp.models.archives import load_archive
from cdp_allennlp.models.base import ParsingModel
from cdp_allennlp.models.pipeline import Pipeline
from cdp_allennlp.modules.text_encoder import EncodedTexts

Row = dict[str, Any]

METRICS = {
    "multiway micro": Metric(tree="multiway"),
    "binary macro": Metric(tree="right", average="macro"),
}
_TREES_A_BATCH = 16


def score_seed(
    folder: Path,
    systems: Sequence[System],
    golds: Sequence[Document],
    baseline: RightBranching,
    device: str,
) -> list[Row]:
    """Rows of `{"key": [...], "scores": {...}}`, whose keys are the same for every seed."""
    names = {name for system in systems for name in system.models}
    models: dict[str, Any] = {name: load_archive(folder / name)[0] for name in names}
    for model in models.values():
        model.to(device)
        model.encoder.start_caching()
    rows: list[Row] = []
    segmented: list[Document] = []
    for system in systems:
        parts = [models[name] for name in system.models]
        network: ParsingModel = Pipeline(*parts) if len(parts) > 1 else parts[0]
        for beam in system.beams:
            segmented = _parse(network.parser(beam), [Request(gold.text) for gold in golds])
            given = _parse(network.parser(beam), [Request(g.text, g.edu_spans) for g in golds])
            rows += _rows(system.title, beam, golds, {"given": given, "predicted": segmented})
    # The baseline borrows the last system's EDUs, so that only their trees differ.
    plain = {"given": list(map(baseline, golds)), "predicted": list(map(baseline, segmented))}
    rows = _rows(BASELINE, 1, golds, plain) + rows
    for name, title in RELATION_MODELS.items():
        rows += _relation_rows(models[name], title, golds) if name in models else []
    return rows


def _batches(items: Sequence[Any]) -> list[Sequence[Any]]:
    return [items[start : start + _TREES_A_BATCH] for start in range(0, len(items), _TREES_A_BATCH)]


def _parse(parser: Parser, requests: Sequence[Request]) -> list[Document]:
    return [document for batch in _batches(requests) for document in parser.parse_batch(batch)]


def _parseval(
    metric: Metric, golds: Sequence[Document], predictions: Sequence[Document]
) -> Parseval:
    return Parseval.of(scheme_of(golds), metric, zip(golds, predictions, strict=True))


def _rows(
    title: str, beam: int, golds: Sequence[Document], parses: dict[str, list[Document]]
) -> list[Row]:
    return [
        {"key": [name, edus, title, beam], "scores": _parseval(metric, golds, predictions).scores()}
        for name, metric in METRICS.items()
        for edus, predictions in parses.items()
    ]


@torch.no_grad()
def _relation_rows(model: Any, title: str, golds: Sequence[Document]) -> list[Row]:
    """On the nodes of the gold trees, so that nothing but the classifier is measured."""
    predictions = []
    for batch in _batches(golds):
        predictions += model.score(
            EncodedTexts(model.encoder, [gold.text for gold in batch]), batch
        )
    counts = _parseval(Metric(tree=model.direction), golds, predictions).per_relation()
    return [
        {
            "key": ["relation", relation, count.gold, title],
            "scores": {"P": count.precision, "R": count.recall, "F": count.f1},
        }
        for relation, count in counts.items()
        if count.gold
    ]
