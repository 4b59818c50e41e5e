"""The part that finds a tree's structure."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence

from allennlp.common import Registrable
from torch import Tensor, nn

from cdp_allennlp.core.binarise import Split
from cdp_allennlp.modules.span_encoder import SpanVectors


class TreeBuilder(nn.Module, Registrable, ABC):
    default_implementation = "cdp_shift_reduce"

    @abstractmethod
    def loss(self, vectors: SpanVectors, trees: Sequence[Collection[Split]]) -> Tensor | None:
        """`None` if the trees offer no choice to learn from."""

    @abstractmethod
    def build(self, vectors: SpanVectors, beam: int) -> list[list[Split]]:
        """The best binary tree of each text."""
