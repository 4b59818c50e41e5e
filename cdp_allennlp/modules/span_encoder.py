"""Vectors for ranges of EDUs: what the tree builder and the labeller decide from."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from allennlp.common import Registrable
from torch import Tensor, nn

from cdp_allennlp.core.binarise import Split
from cdp_allennlp.core.text import Span
from cdp_allennlp.modules.text_encoder import EncodedTexts


class SpanVectors(ABC):
    """The spans of one batch. Each span or split comes with the index of its text."""

    def __init__(self, edus: Sequence[Sequence[Span]]) -> None:
        self.sizes = [len(spans) for spans in edus]

    @abstractmethod
    def spans(self, spans: Sequence[tuple[int, Span]]) -> Tensor:
        """(spans, output_size)"""

    def pairs(self, splits: Sequence[tuple[int, Split]]) -> Tensor:
        """(splits, pair_size)"""
        children = [(index, child) for index, split in splits for child in split.children]
        return self.spans(children).view(len(splits), -1)


class SpanEncoder(nn.Module, Registrable, ABC):
    default_implementation = "cdp_pooled"

    def __init__(self, output_size: int) -> None:
        super().__init__()
        self.output_size = output_size
        self.pair_size = 2 * output_size

    @abstractmethod
    def forward(self, texts: EncodedTexts, edus: Sequence[Sequence[Span]]) -> SpanVectors: ...
