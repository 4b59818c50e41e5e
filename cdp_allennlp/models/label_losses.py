"""The labeller's losses, on gold nodes and on paraphrased pairs (equations 1 to 3)."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from torch import Tensor

from cdp_allennlp.core.binarise import Label, Split
from cdp_allennlp.core.pairs import Pair, Units
from cdp_allennlp.core.text import join_edus, locate
from cdp_allennlp.modules.consistency import ConsistencyLoss
from cdp_allennlp.modules.labeller import Labeller
from cdp_allennlp.modules.span_encoder import SpanEncoder, SpanVectors
from cdp_allennlp.modules.text_encoder import EncodedTexts, TextEncoder


class LabellingModel(Protocol):
    encoder: TextEncoder
    span_encoder: SpanEncoder
    labeller: Labeller
    uda: ConsistencyLoss | None


def label_losses(
    model: LabellingModel,
    vectors: SpanVectors,
    trees: Sequence[Mapping[Split, Label]],
    paraphrases: Sequence[Pair],
) -> list[Tensor]:
    def classify(pairs: Sequence[Units]) -> list[Tensor]:
        """Each pair is read as a text of two EDUs."""
        texts = [join_edus(units) for units in pairs]
        edus = [locate(text, units) for text, units in zip(texts, pairs, strict=True)]
        spans = model.span_encoder(EncodedTexts(model.encoder, texts), edus)
        relation, nuclearity, _ = model.labeller(
            spans.pairs([(index, Split(0, 1, 2)) for index in range(len(pairs))])
        )
        return [relation, nuclearity]

    losses = []
    if splits := [(index, split) for index, tree in enumerate(trees) for split in tree]:
        labels = [trees[index][split] for index, split in splits]
        losses.append(model.labeller.loss(vectors.pairs(splits), labels))
    if model.uda and paraphrases:
        losses.append(model.uda(classify, paraphrases))
    return losses
