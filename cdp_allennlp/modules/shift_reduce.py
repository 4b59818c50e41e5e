"""The action classifier of a shift-reduce parser (Hung et al. 2020, section 2.2)."""

from collections.abc import Collection, Sequence
from functools import partial

import torch
from overrides import overrides
from torch import Tensor
from torch.nn.functional import cross_entropy

from cdp_allennlp.core.beam import beam_search
from cdp_allennlp.core.binarise import Split
from cdp_allennlp.core.oracles import Exploration, collect_decisions, named_oracle
from cdp_allennlp.core.transitions import Action, State
from cdp_allennlp.modules.layers import classifier
from cdp_allennlp.modules.span_encoder import SpanVectors
from cdp_allennlp.modules.tree_builder import TreeBuilder


@TreeBuilder.register("cdp_shift_reduce")
class ShiftReduceBuilder(TreeBuilder):
    """Chooses an action from the top two spans of the stack and the front of the queue.

    It learns in teacher mode, unless the `cdp_oracle` callback has set `exploration`.
    """

    def __init__(
        self,
        input_size: int,
        hidden_size: int | None = None,
        dropout: float = 0.1,
        oracle: str = "cost",
    ) -> None:
        super().__init__()
        self.actions = classifier(3 * input_size, hidden_size, len(Action), dropout)
        self.exploration: Exploration | None = None
        self._oracle = named_oracle(oracle)

    @overrides
    def loss(self, vectors: SpanVectors, trees: Sequence[Collection[Split]]) -> Tensor | None:
        """Walks through the trees first, then scores all states at once. The weights thus change
        once a pass, where Algorithm 1 changes them after each action."""
        decisions = collect_decisions(
            [{(split.start, split.end) for split in tree} for tree in trees],
            self._oracle,
            partial(self._reduce_probabilities, vectors),
            self.exploration if self.training else None,
        )
        if not decisions:
            return None
        logits = self._logits(vectors, [(d.document, d.state) for d in decisions])
        return cross_entropy(
            logits, torch.tensor([d.target for d in decisions], device=logits.device)
        )

    @overrides
    def build(self, vectors: SpanVectors, beam: int) -> list[list[Split]]:
        return beam_search(vectors.sizes, partial(self._reduce_probabilities, vectors), beam)

    def _logits(self, vectors: SpanVectors, states: Sequence[tuple[int, State]]) -> Tensor:
        spans = [(index, span) for index, state in states for span in state.focus]
        logits: Tensor = self.actions(vectors.spans(spans).view(len(states), -1))
        return logits

    @torch.no_grad()
    def _reduce_probabilities(
        self, vectors: SpanVectors, states: Sequence[tuple[int, State]]
    ) -> list[float]:
        return self._logits(vectors, states).softmax(dim=1)[:, Action.REDUCE].tolist()
