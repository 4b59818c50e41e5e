"""The three models of Hung et al. (2020). Each has its own encoder, and trains alone."""

from collections.abc import Sequence
from typing import Any, Optional

from allennlp.common import Lazy
from allennlp.data import Vocabulary
from allennlp.models import Model
from overrides import overrides
from torch import Tensor

from cdp_allennlp.core.binarise import as_direction, binarise
from cdp_allennlp.core.pairs import Pair
from cdp_allennlp.core.pipeline import find_edus, label_trees
from cdp_allennlp.core.relations import GUM
from cdp_allennlp.core.tree import Document, Node
from cdp_allennlp.dataset_readers.document_field import labels_in
from cdp_allennlp.models.base import EncoderModel
from cdp_allennlp.models.label_losses import label_losses
from cdp_allennlp.models.reading import TorchLabelScorer, TorchSegmentation
from cdp_allennlp.models.scorecard import GOLD_EDUS, GOLD_TREES, RAW_TEXT, Scorecard
from cdp_allennlp.modules.consistency import ConsistencyLoss
from cdp_allennlp.modules.labeller import Labeller
from cdp_allennlp.modules.segmenter import Segmenter
from cdp_allennlp.modules.span_encoder import SpanEncoder
from cdp_allennlp.modules.text_encoder import EncodedTexts, TextEncoder
from cdp_allennlp.modules.tree_builder import TreeBuilder

UNLABELLED = "unlabelled"


@Model.register("cdp_segmenter")
class SegmenterModel(EncoderModel):
    """Finds EDUs in raw text."""

    def __init__(
        self, vocab: Vocabulary, encoder: TextEncoder, segmenter: Lazy[Segmenter], **kwargs: Any
    ) -> None:
        super().__init__(vocab, encoder, **kwargs)
        self.segmenter = segmenter.construct(input_size=encoder.output_size)
        self.scorecard = Scorecard(GUM, {"labels": "fine"}, keys=["segmentation"])

    @overrides(check_signature=False)
    def losses(
        self, texts: EncodedTexts, documents: list[Document], paraphrases: Sequence[Pair]
    ) -> list[Tensor | None]:
        return [self.segmenter.loss(texts, [document.edu_spans for document in documents])]

    @overrides
    def score(self, texts: EncodedTexts, documents: list[Document]) -> list[Document]:
        reading = TorchSegmentation(self.segmenter, texts)
        predictions = [
            Document.build(document.text, find_edus(reading, index), id=document.id)
            for index, document in enumerate(documents)
        ]
        self.scorecard.add(RAW_TEXT, documents, predictions)
        return predictions


@Model.register("cdp_structure")
class StructureModel(EncoderModel):
    """Builds an unlabelled binary tree over given EDUs. It is scored on binary trees, since
    multiway nodes are restored from labels."""

    def __init__(
        self,
        vocab: Vocabulary,
        encoder: TextEncoder,
        span_encoder: Lazy[SpanEncoder],
        builder: Lazy[TreeBuilder],
        binarisation: str = "left",
        **kwargs: Any,
    ) -> None:
        super().__init__(vocab, encoder, **kwargs)
        self.direction = as_direction(binarisation)
        self.span_encoder = span_encoder.construct(input_size=encoder.output_size)
        self.builder = builder.construct(input_size=self.span_encoder.output_size)
        self.scorecard = Scorecard(GUM, {"tree": binarisation, "labels": "fine"}, keys=["span"])

    @overrides(check_signature=False)
    def losses(
        self, texts: EncodedTexts, documents: list[Document], paraphrases: Sequence[Pair]
    ) -> list[Tensor | None]:
        vectors = self.span_encoder(texts, [document.edu_spans for document in documents])
        return [self.builder.loss(vectors, [binarise(d.nodes, self.direction) for d in documents])]

    @overrides
    def score(self, texts: EncodedTexts, documents: list[Document]) -> list[Document]:
        vectors = self.span_encoder(texts, [document.edu_spans for document in documents])
        predictions = [
            document.with_nodes(Node(split.children, "NN", UNLABELLED) for split in tree)
            for document, tree in zip(documents, self.builder.build(vectors, 1), strict=True)
        ]
        self.scorecard.add(GOLD_EDUS, documents, predictions)
        return predictions


@Model.register("cdp_relation")
class RelationModel(EncoderModel):
    """Labels the nodes of a given binary tree with relation and nuclearity."""

    def __init__(
        self,
        vocab: Vocabulary,
        encoder: TextEncoder,
        span_encoder: Lazy[SpanEncoder],
        labeller: Lazy[Labeller],
        binarisation: str = "left",
        uda: Optional[ConsistencyLoss] = None,  # noqa: UP045 (from_params cannot read `|`)
        **kwargs: Any,
    ) -> None:
        super().__init__(vocab, encoder, **kwargs)
        self.labels = labels_in(vocab)
        self.direction = as_direction(binarisation)
        self.span_encoder = span_encoder.construct(input_size=encoder.output_size)
        self.labeller = labeller.construct(
            input_size=self.span_encoder.pair_size, labels=self.labels
        )
        self.uda = uda
        self.scorecard = Scorecard(self.labels.scheme, {"tree": binarisation})

    @overrides(check_signature=False)
    def losses(
        self, texts: EncodedTexts, documents: list[Document], paraphrases: Sequence[Pair]
    ) -> list[Tensor | None]:
        vectors = self.span_encoder(texts, [document.edu_spans for document in documents])
        trees = [binarise(document.nodes, self.direction) for document in documents]
        return [*label_losses(self, vectors, trees, paraphrases)]

    @overrides
    def score(self, texts: EncodedTexts, documents: list[Document]) -> list[Document]:
        vectors = self.span_encoder(texts, [document.edu_spans for document in documents])
        trees = [list(binarise(document.nodes, self.direction)) for document in documents]
        scorer = TorchLabelScorer(self.labeller, vectors)
        labelled = label_trees(self.labels, self.direction, scorer, trees)
        predictions = [d.with_nodes(nodes) for d, nodes in zip(documents, labelled, strict=True)]
        self.scorecard.add(GOLD_TREES, documents, predictions)
        return predictions
