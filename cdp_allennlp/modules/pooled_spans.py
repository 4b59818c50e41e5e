"""Span vectors pooled from one pass of the encoder over the whole text."""

from collections.abc import Sequence
from itertools import accumulate

import numpy as np
import torch
from allennlp.common import Lazy
from allennlp.modules import Seq2SeqEncoder
from overrides import overrides
from torch import Tensor, nn

from cdp_allennlp.core.span_features import FEATURE_COUNT, SpanFeatures
from cdp_allennlp.core.text import Span
from cdp_allennlp.core.tokens import Tokens
from cdp_allennlp.modules.layers import pad, running_sums, span_means
from cdp_allennlp.modules.span_encoder import SpanEncoder, SpanVectors
from cdp_allennlp.modules.text_encoder import EncodedTexts


@SpanEncoder.register("cdp_pooled")
class PooledSpanEncoder(SpanEncoder):
    """An EDU is its first, last and mean token. After the `contextualiser` over EDUs, a span is
    its first, last and mean EDU, plus embeddings of its length and layout."""

    def __init__(
        self,
        input_size: int,
        size: int,
        contextualiser: Lazy[Seq2SeqEncoder],
        dropout: float = 0.1,
    ) -> None:
        super().__init__(size)
        self.edu = nn.Sequential(
            nn.Dropout(dropout),
            nn.Linear(3 * input_size, size),
            nn.LayerNorm(size),
            nn.Dropout(dropout),
        )
        self.contextualiser = contextualiser.construct(input_size=size)
        # Each EDU is projected once for each of its three roles, so a span costs only additions.
        self.roles = nn.Sequential(
            nn.Dropout(dropout), nn.Linear(self.contextualiser.get_output_dim() + size, 3 * size)
        )
        self.features = nn.Embedding(FEATURE_COUNT, size)
        nn.init.normal_(self.features.weight, std=0.3)

    @overrides
    def forward(self, texts: EncodedTexts, edus: Sequence[Sequence[Span]]) -> SpanVectors:
        pooled = [_pool(*text) for text in zip(texts.vectors, texts.tokens, edus, strict=True)]
        vectors, mask = pad(list(self.edu(torch.cat(pooled)).split([len(p) for p in pooled])))
        in_context = torch.cat([self.contextualiser(vectors, mask), vectors], dim=-1)[mask]
        return _PooledSpans(texts.texts, edus, self.roles(in_context), self.features)


def _pool(vectors: Tensor, tokens: Tokens, edus: Sequence[Span]) -> Tensor:
    ranges = torch.tensor([tokens.covering(edu) for edu in edus], device=vectors.device)
    starts, ends = ranges.unbind(dim=1)
    means = span_means(running_sums(vectors), starts, ends)
    return torch.cat([vectors[starts], vectors[ends - 1], means], dim=1)


class _PooledSpans(SpanVectors):
    def __init__(
        self,
        texts: Sequence[str],
        edus: Sequence[Sequence[Span]],
        roles: Tensor,
        embedding: nn.Embedding,
    ) -> None:
        super().__init__(edus)
        self._offsets = list(accumulate(self.sizes, initial=0))
        self._as_first, self._as_last, as_member = roles.chunk(3, dim=1)
        self._sums = running_sums(as_member)
        self._features = SpanFeatures(texts, edus)
        self._embedding = embedding

    @overrides
    def spans(self, spans: Sequence[tuple[int, Span]]) -> Tensor:
        edges = np.array(
            [(self._offsets[i] + start, self._offsets[i] + end) for i, (start, end) in spans]
        )
        device = self._sums.device
        features = torch.as_tensor(self._features(edges[:, 0], edges[:, 1]), device=device)
        starts, ends = torch.as_tensor(edges, device=device).unbind(dim=1)
        layout: Tensor = self._embedding(features).sum(dim=1)
        return (
            self._as_first[starts]
            + self._as_last[ends - 1]
            + span_means(self._sums, starts, ends)
            + layout
        )
