"""The decoder of Yu et al. (2018): equations 4, 5 and 9."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import accumulate

import torch
from allennlp.common import FromParams
from torch import Tensor, nn

from cdp_allennlp.core.beam import beam_search
from cdp_allennlp.core.binarise import Label, Split
from cdp_allennlp.core.errors import InputError
from cdp_allennlp.core.labelled_transitions import (
    FIRST_REDUCE,
    SHIFT,
    LabelledActions,
    features,
    replay,
)
from cdp_allennlp.core.labelling import LabelSet
from cdp_allennlp.core.oracles import Exploration, named_oracle, walk
from cdp_allennlp.core.transitions import State
from cdp_allennlp.modules.layers import running_sums

States = Sequence[tuple[int, State]]

_SLOTS = 4


class EduVectors:
    """The EDUs of a batch, end to end."""

    def __init__(self, vectors: Tensor, sizes: Sequence[int]) -> None:
        self.sizes = sizes
        self._offsets = list(accumulate(sizes, initial=0))
        self._sums = running_sums(vectors)

    def means(self, states: States, empty: Tensor) -> Tensor:
        """(states, 4, size): the mean EDU of s0, s1, s2 and q0, or `empty` for one that is not."""
        spans = [
            [(self._offsets[i] + start, self._offsets[i] + end) for start, end in features(state)]
            for i, state in states
        ]
        starts, ends = torch.tensor(spans, device=empty.device).unbind(dim=2)
        lengths = (ends - starts)[..., None]
        means = (self._sums[ends] - self._sums[starts]) / lengths.clamp(min=1)
        return torch.where(lengths > 0, means, empty)


class LabelledShiftReduce(nn.Module, FromParams):
    """One linear layer scores Shift, Pop Root and every labelled Reduce.

    It follows the gold actions, unless the `cdp_oracle` callback has set `exploration`.
    """

    def __init__(self, input_size: int, labels: LabelSet, oracle: str = "cost") -> None:
        super().__init__()
        if not labels.pairs:
            raise InputError("the training data has no relation to learn")
        self._actions = LabelledActions(labels.pairs)
        self._oracle = named_oracle(oracle)
        self.exploration: Exploration | None = None
        self.empty = nn.Parameter(torch.zeros(_SLOTS, input_size))
        self.output = nn.Linear(_SLOTS * input_size, len(self._actions))

    def loss(self, edus: EduVectors, trees: Sequence[Mapping[Split, Label]]) -> Tensor | None:
        """Where several actions are right, their probabilities add up."""
        golds = [{(x.start, x.end): label for x, label in tree.items()} for tree in trees]
        steps = walk(
            [gold.keys() for gold in golds],
            self._oracle,
            partial(self._reduce_probabilities, edus),
            self.exploration if self.training else None,
        )
        if not steps:
            return None
        scores = self._logits(edus, [(x.document, x.state) for x in steps]).log_softmax(dim=1)
        places = [
            (row, number)
            for row, step in enumerate(steps)
            for number in self._actions.right(step.state, step.right, golds[step.document])
        ]
        wrong = torch.ones_like(scores, dtype=torch.bool)
        wrong[tuple(torch.tensor(places).unbind(dim=1))] = False
        return -scores.masked_fill(wrong, -torch.inf).logsumexp(dim=1).mean()

    @torch.no_grad()
    def build(self, edus: EduVectors, beam: int) -> list[dict[Split, Label]]:
        shapes = beam_search(edus.sizes, partial(self._reduce_probabilities, edus), beam)
        states = [(i, x) for i, tree in enumerate(shapes) for x in replay(edus.sizes[i], tree)]
        trees: list[dict[Split, Label]] = [{} for _ in shapes]
        if states:
            best = self._logits(edus, states)[:, FIRST_REDUCE:].softmax(dim=1).max(dim=1)
            rows = zip(states, best.indices.tolist(), best.values.tolist(), strict=True)
            for (index, state), number, probability in rows:
                trees[index][state.top] = self._actions.label(FIRST_REDUCE + number, probability)
        return trees

    def _logits(self, edus: EduVectors, states: States) -> Tensor:
        logits: Tensor = self.output(edus.means(states, self.empty).flatten(1))
        return logits

    @torch.no_grad()
    def _reduce_probabilities(self, edus: EduVectors, states: States) -> list[float]:
        """The best reduce against a shift, so that greedy search takes the best legal action."""
        logits = self._logits(edus, states)
        return (logits[:, FIRST_REDUCE:].amax(dim=1) - logits[:, SHIFT]).sigmoid().tolist()
