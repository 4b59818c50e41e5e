"""Parseval and segmentation F1. Spans are compared by their characters, white space aside, so
the two trees may differ in their EDUs and in their word spaces."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import astuple, dataclass
from itertools import accumulate, pairwise
from statistics import mean
from typing import NamedTuple

import numpy as np

from cdp_allennlp.core.binarise import as_direction, binary_document
from cdp_allennlp.core.errors import InputError
from cdp_allennlp.core.relations import CDTB, Scheme
from cdp_allennlp.core.text import Span, locate, visible
from cdp_allennlp.core.tree import Document

KEYS = ("segmentation", "span", "nuclearity", "relation", "full")
CHOICES = {
    "variant": ("original", "rst"),
    "tree": ("multiway", "left", "right"),
    "average": ("micro", "macro"),
    "labels": ("coarse", "fine"),
}


@dataclass(frozen=True)
class Metric:
    variant: str = "original"
    """`original` counts the internal nodes, root included (Morey et al. 2017). `rst` counts
    every node but the root, leaves included, by its role in its parent (Marcu 2000)."""
    tree: str | None = None
    """By default the corpus's convention: multiway for CDTB, right-binarised for RST."""
    average: str = "micro"
    labels: str = "coarse"

    def __post_init__(self) -> None:
        for name, choices in CHOICES.items():
            value = getattr(self, name)
            if value not in choices and (name, value) != ("tree", None):
                raise InputError(f"the metric's {name} is {' or '.join(choices)}, not {value!r}")


@dataclass(frozen=True)
class Count:
    matched: int = 0
    gold: int = 0
    predicted: int = 0

    def __add__(self, other: "Count") -> "Count":
        return Count(
            self.matched + other.matched, self.gold + other.gold, self.predicted + other.predicted
        )

    @property
    def precision(self) -> float:
        return 100 * self.matched / self.predicted if self.predicted else 0.0

    @property
    def recall(self) -> float:
        return 100 * self.matched / self.gold if self.gold else 0.0

    @property
    def f1(self) -> float:
        """100 when there was nothing to find and nothing was predicted."""
        total = self.gold + self.predicted
        return 200 * self.matched / total if total else 100.0


class _Item(NamedTuple):
    nuclearity: str
    relation: str


def agreements(gold: _Item | None, predicted: _Item | None) -> dict[str, bool]:
    """For each key, whether the two trees' items for one span agree."""
    if gold is None or predicted is None:
        return dict.fromkeys(KEYS[1:], False)
    return {
        "span": True,
        "nuclearity": gold.nuclearity == predicted.nuclearity,
        "relation": gold.relation == predicted.relation,
        "full": gold == predicted,
    }


class Parseval:
    """Add pairs of documents, then ask for `scores`, in percent."""

    def __init__(self, scheme: Scheme, metric: Metric | None = None) -> None:
        self.scheme = scheme
        self.metric = metric or Metric()
        self.tree = self.metric.tree or ("multiway" if scheme is CDTB else "right")
        self.documents = 0
        self._counts: dict[str, list[Count]] = {key: [] for key in KEYS}
        self._relations: defaultdict[str, Count] = defaultdict(Count)

    @classmethod
    def of(
        cls, scheme: Scheme, metric: Metric, pairs: Iterable[tuple[Document, Document]]
    ) -> "Parseval":
        """With each pair of a gold and a predicted tree added."""
        parseval = cls(scheme, metric)
        for gold, predicted in pairs:
            parseval.add(gold, predicted)
        return parseval

    def describe(self) -> str:
        variant = "original Parseval" if self.metric.variant == "original" else "RST-Parseval"
        tree = "multiway" if self.tree == "multiway" else f"{self.tree}-binarised"
        labels = (
            "fine labels" if self.metric.labels == "fine" else f"coarse {self.scheme.name} classes"
        )
        return f"{variant}, {self.metric.average}, {tree}, {labels}, exact character spans"

    def add(self, gold: Document, predicted: Document | None) -> None:
        """`None` stands for a document that was not parsed: all of its spans are missed."""
        if predicted is None:
            predicted = Document("")
        elif visible(gold.text) != visible(predicted.text):
            try:
                locate(gold.text, [edu.text for edu in predicted.edus])
            except InputError as error:
                raise InputError(f"the prediction is of another text: {error}") from None
        self.documents += 1
        gold_ends, ends = set(edges(gold)[1:]), set(edges(predicted)[1:])
        self._counts["segmentation"].append(Count(len(gold_ends & ends), len(gold_ends), len(ends)))

        wanted, found = self.nodes(gold), self.nodes(predicted)
        verdicts = [(item, agreements(item, found.get(span))) for span, item in wanted.items()]
        right_relations = Counter(item.relation for item, right in verdicts if right["relation"])
        for key in KEYS[1:]:
            matched = sum(right[key] for _, right in verdicts)
            self._counts[key].append(Count(matched, len(wanted), len(found)))
        in_gold = Counter(item.relation for item in wanted.values())
        in_found = Counter(item.relation for item in found.values())
        for name in in_gold | in_found:
            self._relations[name] += Count(right_relations[name], in_gold[name], in_found[name])

    def scores(self) -> dict[str, float]:
        return {key: self._average(counts) for key, counts in self._counts.items()}

    def per_relation(self) -> dict[str, Count]:
        """Pooled counts for each relation. A match needs the span too."""
        return dict(sorted(self._relations.items()))

    def _average(self, counts: list[Count]) -> float:
        counted = [count for count in counts if count.gold or count.predicted]
        if self.metric.average == "macro" and counted:
            return mean(count.f1 for count in counted)
        return sum(counted, Count()).f1

    def intervals(self, resamples: int = 2000) -> dict[str, tuple[float, float]]:
        """95% intervals, by a seeded bootstrap over the documents."""
        draws = np.random.default_rng(0)
        table = np.array([list(map(astuple, counts)) for counts in self._counts.values()])
        matched, total = table[..., 0], table[..., 1] + table[..., 2]  # (keys, documents)
        if self.metric.average == "macro":
            matched, total = matched / np.maximum(total, 1), total > 0
        scores = []
        for _ in range(resamples):
            times = draws.multinomial(self.documents, [1 / self.documents] * self.documents)
            wholes = total @ times
            scores.append(np.where(wholes, 200 * (matched @ times) / np.maximum(wholes, 1), 100))
        lows, highs = np.percentile(scores, [2.5, 97.5], axis=0).tolist()
        return dict(zip(KEYS, zip(lows, highs, strict=True), strict=True))

    def unmatched(self, document: Document, other: Document) -> set[Span]:
        """The EDUs that `other` lacks, and the ranges that Full counts as wrong.
        Both trees come from `as_scored`."""
        ours, theirs = self._items(document), self._items(other)
        places, others = edges(document), set(pairwise(edges(other)))
        index = {place: n for n, place in enumerate(places)}
        wrong = {span for span, item in ours.items() if theirs.get(span) != item}
        return {(index[a], index[b]) for a, b in wrong | (set(pairwise(places)) - others)}

    def as_scored(self, document: Document) -> Document:
        if self.tree != "multiway":
            document = binary_document(document, as_direction(self.tree))
        if self.metric.labels == "coarse":
            document = self.scheme.coarsen(document)
        return document

    def nodes(self, document: Document) -> dict[Span, _Item]:
        """What the metric counts in a tree, by span of visible characters."""
        return self._items(self.as_scored(document))

    def _items(self, document: Document) -> dict[Span, _Item]:
        places = edges(document)
        items = {}
        for node in document.nodes:
            if self.metric.variant == "original":
                start, end = node.edus
                items[places[start], places[end]] = _Item(_centre(node.nuclearity), node.relation)
                continue
            for (start, end), role in zip(node.children, node.nuclearity, strict=True):
                lone_nucleus = role == "N" and node.nuclearity.count("N") == 1
                relation = "span" if lone_nucleus else node.relation
                items[places[start], places[end]] = _Item(role, relation)
        return items


def edges(document: Document) -> list[int]:
    """How many visible characters lie before each EDU, and before the end."""
    return list(accumulate((len(visible(edu.text)) for edu in document.edus), initial=0))


def _centre(nuclearity: str) -> str:
    """Where the nuclei are, whatever the number of children: `NNN` matches `NN`."""
    if "S" not in nuclearity:
        return "NN"
    return "".join(
        now for before, now in zip(" " + nuclearity, nuclearity, strict=False) if now != before
    )
