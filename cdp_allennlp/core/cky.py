"""CKY: the binary tree whose spans have the highest total score."""

import numpy as np

from cdp_allennlp.core.binarise import Split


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
