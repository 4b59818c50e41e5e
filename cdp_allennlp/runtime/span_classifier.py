"""Scores for a few spans at a time, from tables that are computed once for each EDU."""

import math
from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise

import numpy as np

from cdp_allennlp.core.span_features import SpanFeatures
from cdp_allennlp.core.text import Span

_LIMIT, _STEPS_A_UNIT = 8, 512
_GRID = np.linspace(-_LIMIT, _LIMIT, 2 * _LIMIT * _STEPS_A_UNIT + 1)
_NORMAL_CDF = np.array([(1 + math.erf(x / math.sqrt(2))) / 2 for x in _GRID], np.float32)
_NORMAL_CDF[0] = 0  # for every value below the grid, however large
_RISES = np.diff(_NORMAL_CDF, append=_NORMAL_CDF[-1])


def gelu(values: np.ndarray) -> np.ndarray:
    """From a table, as NumPy has no erf. `np.interp` would search the grid for every value."""
    places = (np.clip(values, -_LIMIT, _LIMIT) + _LIMIT) * _STEPS_A_UNIT
    below = np.floor(places)
    steps = below.astype(np.intp)
    cdf = _NORMAL_CDF.take(steps, mode="clip") + _RISES.take(steps, mode="clip") * (places - below)
    activations: np.ndarray = values * cdf
    return activations


class SpanClassifier:
    """A classifier over a fixed number of spans, its slots.

    A span's vector is a sum of parts for its first, last and mean EDU and its layout, and the
    classifier's first layer is linear. So `table` holds each part after that layer, and a decision
    needs look-ups and the small output layer alone.
    """

    def __init__(
        self,
        arrays: Mapping[str, np.ndarray],
        name: str,
        table: np.ndarray,
        sizes: Sequence[int],
        features: SpanFeatures,
    ) -> None:
        self._layout, self._bias = arrays[f"{name}.layout"], arrays[f"{name}.bias"]
        self._output = arrays.get(f"{name}.output.weight"), arrays.get(f"{name}.output.bias")
        self._features = features
        self._offsets = np.array(list(accumulate(sizes, initial=0)))
        _, slots, width = self._layout.shape
        self._slots = np.arange(slots)
        self._as_first, self._as_last, members = table.reshape(-1, 3, slots, width).swapaxes(0, 1)
        # The sums start again with each text, so that its rounding is its own.
        self._sums = np.zeros((len(members) + len(sizes), slots, width), np.float32)
        # By rows: `np.cumsum` walks down each column, several times slower.
        for index, (start, end) in enumerate(pairwise(self._offsets)):
            for edu in range(start, end):
                np.add(self._sums[edu + index], members[edu], out=self._sums[edu + index + 1])

    def __call__(self, texts: Sequence[int], spans: Sequence[Sequence[Span]]) -> np.ndarray:
        """(decisions, classes), given for each decision its text's index and a span a slot."""
        indices, slots = np.array(texts)[:, None], self._slots
        edges = np.array(spans) + self._offsets[indices, None]
        starts, ends = edges[..., 0], edges[..., 1]
        parts = self._sums[ends + indices, slots] - self._sums[starts + indices, slots]
        parts /= (ends - starts).astype(np.float32)[..., None]
        parts += self._as_first[starts, slots]
        parts += self._as_last[ends - 1, slots]
        parts += self._layout[self._features(starts, ends), slots[:, None]].sum(axis=2)
        hidden: np.ndarray = parts.sum(axis=1) + self._bias
        weight, bias = self._output
        if weight is None or bias is None:
            return hidden
        # BLAS would round a row differently in batches of different sizes.
        logits: np.ndarray = np.einsum("dh,ch->dc", gelu(hidden), weight) + bias
        return logits
