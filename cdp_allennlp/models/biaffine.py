"""The biaffine dependency parser of allennlp-models (Dozat and Manning 2017), opened up."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import numpy as np
import torch
from allennlp.data import Batch, Vocabulary
from allennlp.models import Model
from allennlp.nn.chu_liu_edmonds import decode_mst
from allennlp.nn.util import get_text_field_mask, move_to_device
from allennlp_models.structured_prediction.models import BiaffineDependencyParser
from overrides import overrides
from torch import Tensor, nn

from cdp_allennlp.core.words import Word
from cdp_allennlp.dataset_readers.dependencies import sentence_instance
from cdp_allennlp.modules.layers import length_groups

T = TypeVar("T")
Sentences = Sequence[Sequence[Word]]


class _Bilinear(nn.Bilinear):
    """One matrix product, where torch's own loops over the outputs."""

    def forward(self, left: Tensor, right: Tensor) -> Tensor:
        products = (left[..., :, None] * right[..., None, :]).flatten(-2)
        return nn.functional.linear(products, self.weight.flatten(1), self.bias)


@Model.register("cdp_biaffine")
class Biaffine(BiaffineDependencyParser):
    """The same network and loss. It also gives its hidden layers, and needs no spaCy model."""

    default_predictor = "cdp_dependencies"

    def __init__(self, vocab: Vocabulary, **kwargs: Any) -> None:
        super().__init__(vocab, **kwargs)
        size = self.head_tag_feedforward.get_output_dim()
        self.tag_bilinear = _Bilinear(size, size, vocab.get_vocab_size("head_tags"))

    def state_size(self, layer: str) -> int:
        if layer == "lstm":
            return self.encoder.get_output_dim()
        return sum(mlp.get_output_dim() for mlp in self._mlps())

    def states(self, sentences: Sentences, layer: str) -> list[Tensor]:
        """(words, size) for each sentence: the BiLSTM's outputs, or those of the four MLPs."""

        def run(batch: dict[str, Any]) -> Tensor:
            states: Tensor = self.encoder(self._embed(batch), get_text_field_mask(batch["words"]))
            return states if layer == "lstm" else torch.cat([f(states) for f in self._mlps()], 2)

        rows = self._in_batches(sentences, lambda batch: run(batch).unbind())
        return [row[: len(sentence)] for row, sentence in zip(rows, sentences, strict=True)]

    def parse(self, sentences: Sentences) -> list[list[Word]]:
        """The words with predicted heads and relations, in place of any that they had."""

        def run(batch: dict[str, Any]) -> list[tuple[list[int], list[int]]]:
            heads, tags, *_ = self._parse(self._embed(batch), get_text_field_mask(batch["words"]))
            return list(zip(heads[:, 1:].tolist(), tags[:, 1:].tolist(), strict=True))

        names = self.vocab.get_index_to_token_vocabulary("head_tags")
        return [
            [
                word._replace(head=head, relation=names[tag])
                for word, head, tag in zip(sentence, *arcs, strict=False)
            ]
            for sentence, arcs in zip(sentences, self._in_batches(sentences, run), strict=True)
        ]

    def _mlps(self) -> list[Any]:
        roles = ("head_arc", "child_arc", "head_tag", "child_tag")
        return [getattr(self, f"{role}_feedforward") for role in roles]

    def _embed(self, batch: dict[str, Any]) -> Tensor:
        parts = [self.text_field_embedder(batch["words"])]
        if self._pos_tag_embedding:
            parts.append(self._pos_tag_embedding(batch["pos_tags"]))
        return torch.cat(parts, dim=2)

    @torch.no_grad()
    def _in_batches(
        self, sentences: Sentences, run: Callable[[dict[str, Any]], Sequence[T]]
    ) -> list[T]:
        results: dict[int, T] = {}
        for group in length_groups(list(map(len, sentences))):
            batch = Batch([sentence_instance(sentences[index]) for index in group])
            batch.index_instances(self.vocab)
            tensors = move_to_device(batch.as_tensor_dict(), self._head_sentinel.device)
            results.update(zip(group, run(tensors), strict=True))
        return [results[index] for index in range(len(sentences))]

    @overrides(check_signature=False)
    def _mst_decode(
        self, as_head: Tensor, as_child: Tensor, attended_arcs: Tensor, mask: Tensor
    ) -> tuple[Tensor, Tensor]:
        """Heads first and then their labels, as Dozat and Manning do. The inherited method labels
        every pair of words, which takes longer than training."""
        heads = torch.zeros_like(mask, dtype=torch.long)
        for row, scores, length in zip(heads, attended_arcs, mask.sum(1).tolist(), strict=True):
            arcs = scores[:length, :length].log_softmax(dim=1).numpy(force=True)
            row[1:length] = torch.as_tensor(_best_tree(arcs.T.astype(float)))
        return heads, self._get_head_tags(as_head, as_child, heads).argmax(dim=2)


def _best_tree(arcs: np.ndarray) -> np.ndarray:
    """The head of each word, given `arcs[head, word]` with the root at 0."""
    np.fill_diagonal(arcs, -1e9)
    heads = arcs.argmax(axis=0)
    heads[0] = 0
    ancestors = heads
    for _ in range(len(heads).bit_length()):
        ancestors = ancestors[ancestors]
    if ancestors.any():  # some words never reach the root: a cycle
        heads = decode_mst(arcs, len(arcs), has_labels=False)[0]
    return np.asarray(heads[1:], np.int64)
