"""A model's running Parseval scores, from raw text and from gold EDUs."""

from collections.abc import Mapping, Sequence

from cdp_allennlp.core.errors import InputError
from cdp_allennlp.core.parser import Parser, Request
from cdp_allennlp.core.parseval import CHOICES, Metric, Parseval
from cdp_allennlp.core.pipeline import Reading
from cdp_allennlp.core.relations import Scheme
from cdp_allennlp.core.tree import Document

GOLD_EDUS = "gold_edus_"


class Scorecard:
    def __init__(self, scheme: Scheme, settings: Mapping[str, str]) -> None:
        if unknown := sorted(set(settings) - set(CHOICES)):
            raise InputError(f"a metric has {', '.join(CHOICES)}, and no {unknown[0]!r}")
        self._scheme = scheme
        self._metric = Metric(**settings)
        self._reset()

    def _reset(self) -> None:
        self._scorers = {prefix: Parseval(self._scheme, self._metric) for prefix in ("", GOLD_EDUS)}

    def describe(self) -> str:
        return self._scorers[""].describe()

    def add(self, parser: Parser, reading: Reading, golds: Sequence[Document]) -> list[Document]:
        """Score a batch, and return its parses from raw text."""
        parses = {}
        for prefix, scorer in self._scorers.items():
            requests = [Request(g.text, g.edu_spans if prefix else None, g.id) for g in golds]
            parses[prefix] = parser.parse_reading(reading, requests)
            for gold, predicted in zip(golds, parses[prefix], strict=True):
                scorer.add(gold, predicted)
        return parses[""]

    def metrics(self, reset: bool) -> dict[str, float]:
        metrics = {
            prefix + key: score
            for prefix, scorer in self._scorers.items()
            for key, score in scorer.scores().items()
            if scorer.documents and (prefix, key) != (GOLD_EDUS, "segmentation")
        }
        if reset:
            self._reset()
        return metrics
