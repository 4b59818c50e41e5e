"""The parts of a torch model, behind the protocols of the core's pipeline."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import torch

from cdp_allennlp.core.binarise import Split
from cdp_allennlp.core.labelling import LabelScores
from cdp_allennlp.core.segmentation import BoundaryScores
from cdp_allennlp.core.text import Span
from cdp_allennlp.modules.labeller import Labeller
from cdp_allennlp.modules.segmenter import Segmenter
from cdp_allennlp.modules.span_encoder import SpanVectors
from cdp_allennlp.modules.text_encoder import EncodedTexts
from cdp_allennlp.modules.tree_builder import TreeBuilder

Edus = Sequence[Sequence[Span]]


@dataclass
class TorchLabelScorer:
    labeller: Labeller
    vectors: SpanVectors

    @torch.no_grad()
    def label_scores(self, splits: Sequence[tuple[int, Split]]) -> LabelScores:
        heads = self.labeller(self.vectors.pairs(splits))
        return LabelScores(*(head.numpy(force=True) for head in heads))


@dataclass
class TorchTreeScores(TorchLabelScorer):
    builder: TreeBuilder
    builder_vectors: SpanVectors

    @torch.no_grad()
    def build(self, beam: int) -> list[list[Split]]:
        return self.builder.build(self.builder_vectors, beam)


@dataclass
class TorchSegmentation:
    segmenter: Segmenter
    encoded: EncodedTexts

    @property
    def texts(self) -> Sequence[str]:
        return self.encoded.texts

    @torch.no_grad()
    def boundary_scores(self, index: int) -> BoundaryScores:
        return self.segmenter.scores(self.encoded, index)


@dataclass
class TorchReading(TorchSegmentation):
    score_trees: Callable[[Edus], TorchTreeScores]

    @torch.no_grad()
    def tree_scores(self, edus: Edus) -> TorchTreeScores:
        return self.score_trees(edus)
