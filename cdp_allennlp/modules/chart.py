"""The chart parser of the BERT-CKY baseline."""

from collections.abc import Collection, Sequence

import numpy as np
import torch
from overrides import overrides
from torch import Tensor

from cdp_allennlp.core.binarise import Split
from cdp_allennlp.core.cky import cky, fill_charts
from cdp_allennlp.core.text import Span
from cdp_allennlp.modules.layers import classifier
from cdp_allennlp.modules.span_encoder import SpanVectors
from cdp_allennlp.modules.tree_builder import TreeBuilder


@TreeBuilder.register("cdp_cky")
class ChartBuilder(TreeBuilder):
    """A tree scores the sum of its spans. It learns to put the gold tree above any other, by a
    margin of one for each wrong span (Stern et al. 2017)."""

    def __init__(
        self, input_size: int, hidden_size: int | None = None, dropout: float = 0.1
    ) -> None:
        super().__init__()
        self.scorer = classifier(input_size, hidden_size, 1, dropout)

    @overrides
    def loss(self, vectors: SpanVectors, trees: Sequence[Collection[Split]]) -> Tensor | None:
        missed, wrong = [], []
        for index, (chart, tree) in enumerate(zip(self._charts(vectors), trees, strict=True)):
            if gold := {(split.start, split.end) for split in tree}:
                chart[tuple(zip(*gold, strict=True))] -= 1
                rival = {(split.start, split.end) for split in cky(chart)}
                missed += [(index, span) for span in sorted(gold - rival)]
                wrong += [(index, span) for span in sorted(rival - gold)]
        if not wrong:
            return None
        violation = self._scores(vectors, wrong) + 1 - self._scores(vectors, missed)
        return violation.sum().clamp(min=0) / sum(map(len, trees))

    @overrides
    def build(self, vectors: SpanVectors, beam: int) -> list[list[Split]]:
        """The search is exact, so `beam` makes no difference."""
        return [cky(chart) for chart in self._charts(vectors)]

    def _scores(self, vectors: SpanVectors, spans: Sequence[tuple[int, Span]]) -> Tensor:
        scores: Tensor = self.scorer(vectors.spans(spans))
        return scores[:, 0].float()

    @torch.no_grad()
    def _charts(self, vectors: SpanVectors) -> list[np.ndarray]:
        return fill_charts(vectors.sizes, lambda spans: self._scores(vectors, spans).tolist())
