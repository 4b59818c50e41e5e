"""What the length and layout of a range of EDUs say about it."""

from collections.abc import Sequence

import numpy as np

from cdp_allennlp.core.breaks import Break, breaks_before
from cdp_allennlp.core.text import Span

_BUCKET_EDGES = np.array([1, 2, 3, 4, 6, 9, 16, 32, 64])
_BUCKETS = len(_BUCKET_EDGES) + 1
_SIZES = [_BUCKETS, _BUCKETS, _BUCKETS, len(Break), len(Break), len(Break) ** 2]
_FIRST_IDS = np.cumsum([0, *_SIZES[:-1]])
FEATURE_COUNT = sum(_SIZES)


class SpanFeatures:
    """Feature ids for spans of a batch. EDUs are numbered through the batch as a whole."""

    def __init__(self, texts: Sequence[str], edus: Sequence[Sequence[Span]]) -> None:
        breaks = [
            kind
            for text, spans in zip(texts, edus, strict=True)
            for kind in breaks_before(text, [start for start, _ in spans])
        ]
        # One document's end is the next one's start, and both are edges.
        self.breaks = np.array([*breaks, Break.EDGE], dtype=np.int64)
        self._sentences = np.cumsum(self.breaks >= Break.SENTENCE)
        self._lines = np.cumsum(self.breaks >= Break.LINE)

    def __call__(self, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
        """(..., 6): the EDU, sentence and line breaks inside, and the break at each end."""
        inside = [
            ends - 1 - starts,
            self._sentences[ends - 1] - self._sentences[starts],
            self._lines[ends - 1] - self._lines[starts],
        ]
        before, after = self.breaks[starts], self.breaks[ends]
        columns = [_BUCKET_EDGES.searchsorted(count, "right") for count in inside]
        columns += [before, after, before * len(Break) + after]
        return np.stack(columns, axis=-1) + _FIRST_IDS
