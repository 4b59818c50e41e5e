"""The parser of Yu et al. (2018): given EDUs, words and tags, and no BERT."""

from collections.abc import Sequence
from typing import Any, Optional

import torch
from allennlp.common import Lazy
from allennlp.data import Vocabulary
from allennlp.models import Model
from allennlp.modules import Seq2SeqEncoder
from overrides import overrides
from torch import nn

from cdp_allennlp.core.binarise import as_direction, binarise, unbinarise
from cdp_allennlp.core.errors import InputError
from cdp_allennlp.core.parseval import KEYS
from cdp_allennlp.core.tree import Document
from cdp_allennlp.core.words import Word, sentences_of, word_ranges
from cdp_allennlp.dataset_readers.document_field import labels_in
from cdp_allennlp.models.base import ScoredModel
from cdp_allennlp.models.scorecard import GOLD_EDUS, Scorecard
from cdp_allennlp.models.syntax import Syntax
from cdp_allennlp.modules.labelled_shift_reduce import EduVectors, LabelledShiftReduce
from cdp_allennlp.modules.layers import encode_each, running_sums, span_means
from cdp_allennlp.modules.word_encoder import WordEncoder

Words = Sequence[Sequence[Word]]


@Model.register("cdp_word_parser")
class WordParser(ScoredModel):
    """An EDU is the mean of its words' vectors, each joined with its `syntax` features if there
    are any (equations 2 and 8). The `edu_encoder` runs over those. Its trees are binary."""

    default_predictor = "cdp_word_parser"

    def __init__(
        self,
        vocab: Vocabulary,
        word_encoder: WordEncoder,
        edu_encoder: Lazy[Seq2SeqEncoder],
        builder: Lazy[LabelledShiftReduce],
        syntax: Optional[Lazy[Syntax]] = None,  # noqa: UP045 (from_params cannot read `|`)
        dropout: float = 0.5,
        binarisation: str = "right",
        beam: int = 1,
        metric: dict[str, str] | None = None,
        more_metrics: dict[str, dict[str, str]] | None = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(vocab, **kwargs)
        self.labels = labels_in(vocab)
        self.direction = as_direction(binarisation)
        self.beam = beam
        self.word_encoder = word_encoder
        size = word_encoder.output_size
        self.syntax = syntax.construct(input_size=size) if syntax else None
        self.dropout = nn.Dropout(dropout)
        size += self.syntax.output_size if self.syntax else 0
        self.edu_encoder = edu_encoder.construct(input_size=size)
        size = self.edu_encoder.get_output_dim()
        self.builder = builder.construct(input_size=size, labels=self.labels)
        self.scorecard = Scorecard(self.labels.scheme, metric, more_metrics, KEYS[1:])

    @overrides(check_signature=False)
    def forward(self, documents: list[Document], words: Words = ()) -> dict[str, Any]:
        """Outside training, also predicts and scores."""
        if not words:
            raise InputError("cdp_word_parser needs the reader cdp_treebank_with_words")
        edus = self._encode(documents, words)
        loss = self.builder.loss(edus, [binarise(x.nodes, self.direction) for x in documents])
        output: dict[str, Any] = {"loss": self.total([loss])}
        if not self.training:
            output["predictions"] = self._decode(edus, documents)
            self.scorecard.add(GOLD_EDUS, documents, output["predictions"])
        return output

    @overrides(check_signature=False)
    def extend_embedder_vocab(self, *args: Any, **kwargs: Any) -> None:
        """The dependency parser has a vocabulary of its own, which this must not replace."""
        syntax, self.syntax = self.syntax, None
        super().extend_embedder_vocab(*args, **kwargs)
        self.syntax = syntax

    @torch.no_grad()
    def parse(self, documents: Sequence[Document], words: Words) -> list[Document]:
        """A tree over the EDUs of each document, in place of any that it had."""
        return self._decode(self._encode(documents, words), documents)

    def _encode(self, documents: Sequence[Document], words: Words) -> EduVectors:
        sentences = [sentence for text in words for sentence in sentences_of(text)]
        vectors = self.word_encoder(sentences)
        if self.syntax:
            vectors = torch.cat([vectors, self.syntax(sentences, vectors)], dim=1)
        pooled = []
        by_text = vectors.split(list(map(len, words)))
        for document, text, rows in zip(documents, words, by_text, strict=True):
            ranges = torch.tensor(word_ranges(document, text), device=rows.device)
            pooled.append(span_means(running_sums(rows), *ranges.unbind(dim=1)))
        sizes = list(map(len, pooled))
        inputs = self.dropout(torch.cat(pooled))
        return EduVectors(encode_each(self.edu_encoder, inputs, sizes), sizes)

    def _decode(self, edus: EduVectors, documents: Sequence[Document]) -> list[Document]:
        trees = self.builder.build(edus, self.beam)
        return [
            document.with_nodes(unbinarise(tree, self.direction))
            for document, tree in zip(documents, trees, strict=True)
        ]
