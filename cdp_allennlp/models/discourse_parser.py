"""The complete parser: one encoder under a segmenter, a tree builder and a labeller."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from allennlp.common import Lazy
from allennlp.data import Vocabulary
from allennlp.models import Model
from overrides import overrides
from torch import Tensor

from cdp_allennlp.core.binarise import as_direction, binarise
from cdp_allennlp.core.errors import InputError
from cdp_allennlp.core.parser import Parser
from cdp_allennlp.core.tree import Document
from cdp_allennlp.dataset_readers.document_field import labels_in
from cdp_allennlp.models.reading import TorchReading
from cdp_allennlp.models.scorecard import Scorecard
from cdp_allennlp.modules.labeller import Labeller
from cdp_allennlp.modules.pooled_spans import PooledSpanEncoder  # noqa: F401 (registers itself)
from cdp_allennlp.modules.segmenter import Segmenter
from cdp_allennlp.modules.shift_reduce import ShiftReduceBuilder  # noqa: F401 (registers itself)
from cdp_allennlp.modules.span_encoder import SpanEncoder
from cdp_allennlp.modules.text_encoder import ENCODER_FOLDER, EncodedTexts, TextEncoder
from cdp_allennlp.modules.tree_builder import TreeBuilder


@Model.register("cdp_parser")
class DiscourseParser(Model):
    """Learns from trees binarised in the direction `binarisation`, and predicts multiway trees.

    `metric` holds the settings of `core.parseval.Metric`. The loss is the sum of the parts'.
    """

    default_predictor = "cdp_parser"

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
        **kwargs: Any,
    ) -> None:
        super().__init__(vocab, **kwargs)
        self.labels = labels_in(vocab)
        if not self.labels.pairs:
            raise InputError("the training data has no relation to learn")
        self.direction = as_direction(binarisation)
        self.beam = beam
        self.encoder = encoder
        self.segmenter = segmenter.construct(input_size=encoder.output_size)
        self.span_encoder = span_encoder.construct(input_size=encoder.output_size)
        self.builder = builder.construct(input_size=self.span_encoder.output_size)
        self.labeller = labeller.construct(
            input_size=self.span_encoder.pair_size, labels=self.labels
        )
        self.scorecard = Scorecard(self.labels.scheme, metric or {})
        home = Path(self.serialization_dir) if self.serialization_dir else None
        if home and (home / "config.json").exists() and not (home / ENCODER_FOLDER).exists():
            encoder.save_skeleton(home)

    def parser(self, beam: int | None = None) -> Parser:
        return Parser(self, self.beam if beam is None else beam)

    def read(self, texts: Sequence[str]) -> TorchReading:
        encoded = EncodedTexts(self.encoder, texts)
        return TorchReading(encoded, self.segmenter, self.span_encoder, self.builder, self.labeller)

    @overrides(check_signature=False)
    def forward(self, documents: list[Document]) -> dict[str, Any]:  # type: ignore[override]
        """Outside training, also parses each text from scratch and from its gold EDUs."""
        reading = self.read([document.text for document in documents])
        output: dict[str, Any] = {"loss": self._loss(reading.encoded, documents)}
        if not self.training:
            output["predictions"] = self.scorecard.add(self.parser(), reading, documents)
        return output

    def _loss(self, texts: EncodedTexts, documents: list[Document]) -> Tensor:
        edus = [document.edu_spans for document in documents]
        trees = [binarise(document.nodes, self.direction) for document in documents]
        vectors = self.span_encoder(texts, edus)
        losses = [self.segmenter.loss(texts, edus), self.builder.loss(vectors, trees)]
        if splits := [(index, split) for index, tree in enumerate(trees) for split in tree]:
            labels = [trees[index][split] for index, split in splits]
            losses.append(self.labeller.loss(vectors.pairs(splits), labels))
        return torch.stack([loss for loss in losses if loss is not None]).sum()

    @overrides(check_signature=False)
    def get_metrics(self, reset: bool = False) -> dict[str, float]:
        return self.scorecard.metrics(reset)
