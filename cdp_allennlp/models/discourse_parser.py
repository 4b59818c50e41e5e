"""The complete parser: one encoder under a segmenter, a tree builder and a labeller."""

from collections.abc import Sequence
from typing import Any, Optional

from allennlp.common import Lazy
from allennlp.data import Vocabulary
from allennlp.models import Model
from allennlp.nn import InitializerApplicator
from overrides import overrides
from torch import Tensor

from cdp_allennlp.core.binarise import as_direction, binarise
from cdp_allennlp.core.pairs import Pair
from cdp_allennlp.core.pipeline import Reading
from cdp_allennlp.core.tree import Document
from cdp_allennlp.dataset_readers.document_field import labels_in
from cdp_allennlp.models.base import EncoderModel, ParsingModel
from cdp_allennlp.models.label_losses import label_losses
from cdp_allennlp.models.reading import Edus, TorchReading, TorchTreeScores
from cdp_allennlp.models.scorecard import Scorecard
from cdp_allennlp.modules.consistency import ConsistencyLoss
from cdp_allennlp.modules.imitator import Imitator
from cdp_allennlp.modules.labeller import Labeller
from cdp_allennlp.modules.segmenter import Segmenter
from cdp_allennlp.modules.span_encoder import SpanEncoder
from cdp_allennlp.modules.text_encoder import EncodedTexts, TextEncoder
from cdp_allennlp.modules.tree_builder import TreeBuilder
from cdp_allennlp.modules.word_tagger import WordTagger


@Model.register("cdp_parser")
class DiscourseParser(EncoderModel, ParsingModel):
    """Learns from trees binarised in the direction `binarisation`, and predicts multiway trees.

    `metric`, and each of the named `more_metrics`, holds settings of `core.parseval.Metric`.
    `cdp calibrate` writes `calibration`.
    """

    def __init__(
        self,
        vocab: Vocabulary,
        encoder: TextEncoder,
        segmenter: Lazy[Segmenter],
        span_encoder: Lazy[SpanEncoder],
        builder: Lazy[TreeBuilder],
        labeller: Lazy[Labeller],
        binarisation: str = "right",
        beam: int = 1,
        metric: dict[str, str] | None = None,
        more_metrics: dict[str, dict[str, str]] | None = None,
        uda: Optional[ConsistencyLoss] = None,  # noqa: UP045 (from_params cannot read `|`)
        word_tagger: Optional[Lazy[WordTagger]] = None,  # noqa: UP045
        initializer: Optional[InitializerApplicator] = None,  # noqa: UP045
        calibration: dict[str, list[float]] | None = None,
        imitator: Optional[Lazy[Imitator]] = None,  # noqa: UP045
        **kwargs: Any,
    ) -> None:
        super().__init__(vocab, encoder, **kwargs)
        self.labels = labels_in(vocab)
        self.direction = as_direction(binarisation)
        self.beam = beam
        self.calibration = calibration
        self.segmenter = segmenter.construct(input_size=encoder.output_size)
        self.span_encoder = span_encoder.construct(input_size=encoder.output_size)
        self.builder = builder.construct(input_size=self.span_encoder.output_size)
        self.labeller = labeller.construct(
            input_size=self.span_encoder.pair_size, labels=self.labels
        )
        self.uda = uda
        self.scorecard = Scorecard(self.labels.scheme, metric, more_metrics)
        if word_tagger:
            self.word_tagger = word_tagger.construct(input_size=encoder.output_size, vocab=vocab)
        if imitator:
            self.imitator = imitator.construct(input_size=encoder.output_size)
        if initializer:
            initializer(self)

    @overrides
    def read(self, texts: Sequence[str]) -> Reading:
        return self._reading(EncodedTexts(self.encoder, texts))

    def _reading(self, texts: EncodedTexts) -> Reading:
        def score_trees(edus: Edus) -> TorchTreeScores:
            vectors = self.span_encoder(texts, edus)
            return TorchTreeScores(self.labeller, vectors, self.builder, vectors)

        return TorchReading(self.segmenter, texts, score_trees)

    @overrides(check_signature=False)
    def losses(
        self, texts: EncodedTexts, documents: list[Document], paraphrases: Sequence[Pair]
    ) -> list[Tensor | None]:
        edus = [document.edu_spans for document in documents]
        trees = [binarise(document.nodes, self.direction) for document in documents]
        vectors = self.span_encoder(texts, edus)
        return [
            self.segmenter.loss(texts, edus),
            self.builder.loss(vectors, trees),
            *label_losses(self, vectors, trees, paraphrases),
        ]

    @overrides
    def score(self, texts: EncodedTexts, documents: list[Document]) -> list[Document]:
        return self.scorecard.add_parses(self.parser(), self._reading(texts), documents)
