"""The light runtime's view of a batch of segmented texts."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from cdp_allennlp.core.beam import beam_search
from cdp_allennlp.core.binarise import Split
from cdp_allennlp.core.cky import cky, fill_charts
from cdp_allennlp.core.labelling import LabelScores, LabelSet
from cdp_allennlp.core.text import Span
from cdp_allennlp.core.transitions import Action, State
from cdp_allennlp.runtime.span_classifier import SpanClassifier

_NODES_A_CALL = 256


@dataclass
class NumpyTreeScores:
    sizes: Sequence[int]
    builder: SpanClassifier
    labeller: SpanClassifier
    labels: LabelSet
    chart: bool

    def build(self, beam: int) -> list[list[Split]]:
        if self.chart:
            return [cky(chart) for chart in fill_charts(self.sizes, self._span_scores)]
        return beam_search(self.sizes, self._reduce_probabilities, beam)

    def label_scores(self, splits: Sequence[tuple[int, Split]]) -> LabelScores:
        groups = (splits[i : i + _NODES_A_CALL] for i in range(0, len(splits), _NODES_A_CALL))
        logits = np.concatenate(
            [self.labeller([i for i, _ in x], [split.children for _, split in x]) for x in groups]
        )
        heads = np.split(logits, list(accumulate(self.labels.head_sizes[:-1])), axis=1)
        return LabelScores(*map(_log_softmax, heads))

    def _reduce_probabilities(self, states: Sequence[tuple[int, State]]) -> list[float]:
        logits = self.builder([i for i, _ in states], [state.focus for _, state in states])
        margins = logits[:, Action.REDUCE] - logits[:, Action.SHIFT]
        return list((0.5 + 0.5 * np.tanh(margins / 2, dtype=float)).tolist())

    def _span_scores(self, spans: Sequence[tuple[int, Span]]) -> list[float]:
        return list(self.builder([i for i, _ in spans], [[span] for _, span in spans])[:, 0])


def _log_softmax(logits: np.ndarray) -> np.ndarray:
    return np.asarray(logits - np.logaddexp.reduce(logits, axis=1, keepdims=True))
