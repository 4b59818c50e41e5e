"""CKY: the binary tree whose spans have the highest total score."""

from collections.abc import Callable, Sequence
from itertools import islice

import numpy as np

from cdp_allennlp.core.binarise import Split
from cdp_allennlp.core.text import Span

_SPANS_A_CALL = 8192


def fill_charts(
    sizes: Sequence[int], scorer: Callable[[list[tuple[int, Span]]], Sequence[float]]
) -> list[np.ndarray]:
    """The input of `cky` for each number of EDUs. A span comes with the index of its text."""
    charts = [np.zeros((size + 1, size + 1)) for size in sizes]
    spans = (
        (index, (start, end))
        for index, size in enumerate(sizes)
        for start in range(size)
        for end in range(start + 2, size + 1)
    )
    while group := list(islice(spans, _SPANS_A_CALL)):
        for (index, span), score in zip(group, scorer(group), strict=True):
            charts[index][span] = score
    return charts


def cky(scores: np.ndarray) -> list[Split]:
    """`scores[start, end]` is that of a span of two or more EDUs; the shape is (n + 1, n + 1)."""
    size = len(scores) - 1
    best = np.zeros(scores.shape)
    best_middle = np.zeros(scores.shape, dtype=int)
    for width in range(2, size + 1):
        starts = np.arange(size - width + 1)
        middles = starts[:, None] + np.arange(1, width)
        totals = best[starts[:, None], middles] + best[middles, starts[:, None] + width]
        best[starts, starts + width] = totals.max(axis=1) + scores[starts, starts + width]
        best_middle[starts, starts + width] = starts + 1 + totals.argmax(axis=1)
    splits, spans = [], [(0, size)]
    while spans:
        start, end = spans.pop()
        if end - start > 1:
            splits.append(Split(start, int(best_middle[start, end]), end))
            spans += splits[-1].children
    return splits
