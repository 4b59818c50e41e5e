"""EDU segmentation as Begin/Inside tagging with a CRF (Hung et al. 2020, section 2.1)."""

from collections.abc import Sequence

import torch
from allennlp.common import FromParams
from allennlp.modules import ConditionalRandomField
from torch import Tensor, nn

from cdp_allennlp.core.segmentation import BoundaryScores, gold_tags
from cdp_allennlp.core.text import Span
from cdp_allennlp.modules.layers import classifier, pad
from cdp_allennlp.modules.text_encoder import EncodedTexts


class Segmenter(nn.Module, FromParams):
    """`weight` scales its loss, against those of the parts that share its encoder."""

    def __init__(
        self,
        input_size: int,
        hidden_size: int | None = None,
        dropout: float = 0.1,
        weight: float = 1.0,
    ) -> None:
        super().__init__()
        self._weight = weight
        self.emissions = classifier(input_size, hidden_size, 2, dropout)
        self.crf = ConditionalRandomField(2, include_start_end_transitions=False)
        nn.init.zeros_(self.crf.transitions)

    def loss(self, texts: EncodedTexts, edus: Sequence[Sequence[Span]]) -> Tensor:
        """The negative log-likelihood for an EDU. Each line is a sequence, as in decoding."""
        emissions, tags = [], []
        for tokens, vectors, spans in zip(texts.tokens, texts.vectors, edus, strict=True):
            lengths = [end - start for start, end in tokens.lines()]
            emissions += self.emissions(vectors).split(lengths)
            tags += torch.tensor(gold_tags(tokens, spans), device=vectors.device).split(lengths)
        padded, mask = pad(emissions)
        loss: Tensor = -self.crf(padded, pad(tags)[0], mask) / sum(map(len, edus))
        return self._weight * loss

    def scores(self, texts: EncodedTexts, index: int) -> BoundaryScores:
        emissions = self.emissions(texts.vectors[index]).float()
        return BoundaryScores(
            texts.tokens[index], emissions.numpy(force=True), self.crf.transitions.numpy(force=True)
        )
