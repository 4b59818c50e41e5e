"""A model's running Parseval scores."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from cdp_allennlp.core.errors import InputError
from cdp_allennlp.core.parser import Parser, Request
from cdp_allennlp.core.parseval import CHOICES, KEYS, Metric, Parseval
from cdp_allennlp.core.pipeline import Reading
from cdp_allennlp.core.relations import Scheme
from cdp_allennlp.core.tree import Document

Settings = Mapping[str, str]


class Condition(NamedTuple):
    """What a model is given."""

    title: str
    prefix: str
    keys: tuple[str, ...]


RAW_TEXT = Condition("raw text", "", KEYS)
GOLD_EDUS = Condition("gold EDUs", "gold_edus_", KEYS[1:])
GOLD_TREES = Condition("gold trees", "gold_trees_", KEYS[2:])


class Scorecard:
    """A score is reported as `[METRIC_][CONDITION_]KEY`, such as `gold_edus_span`.

    `METRIC` is a name in `more_metrics`. `keys` are those that the model can be asked for.
    """

    def __init__(
        self,
        scheme: Scheme,
        metric: Settings | None = None,
        more_metrics: Mapping[str, Settings] | None = None,
        keys: Sequence[str] = KEYS,
    ) -> None:
        self._scheme = scheme
        self._metrics = {"": _metric(metric or {})}
        self._metrics |= {f"{name}_": _metric(s) for name, s in (more_metrics or {}).items()}
        self._keys = keys
        self._scorers: dict[tuple[str, Condition], Parseval] = {}

    def descriptions(self) -> dict[str, str]:
        """Each metric in words, by its prefix."""
        return {name: Parseval(self._scheme, m).describe() for name, m in self._metrics.items()}

    def add(
        self, condition: Condition, golds: Sequence[Document], predictions: Sequence[Document]
    ) -> None:
        for name, metric in self._metrics.items():
            scorer = self._scorers.setdefault((name, condition), Parseval(self._scheme, metric))
            for gold, predicted in zip(golds, predictions, strict=True):
                scorer.add(gold, predicted)

    def add_parses(
        self, parser: Parser, reading: Reading, golds: Sequence[Document]
    ) -> list[Document]:
        """Parse from gold EDUs and from raw text, score both, and return the latter."""
        given = [Request(gold.text, gold.edu_spans, gold.id) for gold in golds]
        self.add(GOLD_EDUS, golds, parser.parse_reading(reading, given))
        parses = parser.parse_reading(
            reading, [Request(gold.text, None, gold.id) for gold in golds]
        )
        self.add(RAW_TEXT, golds, parses)
        return parses

    def metrics(self, reset: bool) -> dict[str, float]:
        metrics = {
            name + condition.prefix + key: score
            for (name, condition), scorer in self._scorers.items()
            for key, score in scorer.scores().items()
            if key in condition.keys and key in self._keys
        }
        if reset:
            self._scorers = {}
        return metrics


def _metric(settings: Settings) -> Metric:
    if unknown := sorted(set(settings) - set(CHOICES)):
        raise InputError(f"a metric has {', '.join(CHOICES)}, and no {unknown[0]!r}")
    return Metric(**settings)
