"""The syntax features of Yu et al. (2018), section 2.4, from a frozen dependency parser."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from pathlib import Path
from typing import Any, Self, TypeVar

import torch
from allennlp.common import Registrable
from overrides import overrides
from torch import Tensor, nn

from cdp_allennlp.core.errors import InputError
from cdp_allennlp.models.biaffine import Sentences
from cdp_allennlp.models.syntax_source import dependency_parser
from cdp_allennlp.modules.tree_lstm import TreeLstm

T = TypeVar("T")


class Syntax(nn.Module, Registrable, ABC):
    """The parser sees words and tags alone, never the heads in the CoNLL-U."""

    output_size: int

    def __init__(
        self,
        archive: str | None = None,
        experiment: dict[str, Any] | None = None,
        serialization_dir: str | None = None,
    ) -> None:
        super().__init__()
        home = Path(serialization_dir) if serialization_dir else None
        self.parser = dependency_parser(archive, experiment, home)
        self._known: dict[object, Any] = {}

    @abstractmethod
    def forward(self, sentences: Sentences, vectors: Tensor) -> Tensor:
        """(words, output_size), given the word BiLSTM's `vectors`."""

    def train(self, mode: bool = True) -> Self:
        super().train(mode)
        self.parser.eval()
        return self

    def _once(self, sentences: Sentences, analyse: Callable[[Sentences], list[T]]) -> list[T]:
        """Once a training run has begun, each sentence is analysed once for all its epochs."""
        if not (self.training or self._known):
            return analyse(sentences)
        new = [key for key in dict.fromkeys(map(tuple, sentences)) if key not in self._known]
        self._known.update(zip(new, analyse(new), strict=True))
        return [self._known[tuple(sentence)] for sentence in sentences]


@Syntax.register("cdp_implicit")
class ImplicitSyntax(Syntax):
    """The parser's hidden states: `layer` is `lstm` or `mlp` (equation 7)."""

    def __init__(self, layer: str = "mlp", **kwargs: Any) -> None:
        if layer not in ("lstm", "mlp"):
            raise InputError(f"the syntax layer is lstm or mlp, not {layer!r}")
        super().__init__(**kwargs)
        self._layer = layer
        self.output_size = self.parser.state_size(layer)

    @overrides
    def forward(self, sentences: Sentences, vectors: Tensor) -> Tensor:
        states = self._once(
            sentences, lambda new: [x.half().cpu() for x in self.parser.states(new, self._layer)]
        )
        return torch.cat(states).to(vectors)


@Syntax.register("cdp_tree_lstm")
class ExplicitSyntax(Syntax):
    """A Tree-LSTM over the predicted trees. It reads each word's vector and relation."""

    def __init__(
        self, input_size: int, hidden_size: int = 100, relation_size: int = 50, **kwargs: Any
    ) -> None:
        super().__init__(**kwargs)
        self._relations = self.parser.vocab.get_token_to_index_vocabulary("head_tags")
        self.relations = nn.Embedding(len(self._relations), relation_size)
        nn.init.normal_(self.relations.weight, std=0.1)
        self.tree_lstm = TreeLstm(input_size + relation_size, hidden_size)
        self.output_size = 2 * hidden_size

    @overrides
    def forward(self, sentences: Sentences, vectors: Tensor) -> Tensor:
        words = [word for tree in self._once(sentences, self.parser.parse) for word in tree]
        heads = [n + x.head - x.number if x.head else None for n, x in enumerate(words)]
        relations = [self._relations[str(word.relation)] for word in words]
        embedded = self.relations(torch.tensor(relations, device=vectors.device))
        states: Tensor = self.tree_lstm(torch.cat([vectors, embedded], dim=1), heads)
        return states
