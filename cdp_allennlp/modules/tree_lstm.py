"""A bidirectional Tree-LSTM over dependency trees (Teng and Zhang 2017), batched by depth."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn


class TreeLstm(nn.Module):
    """Upwards, a word sums its dependents (Tai et al. 2015). Downwards, it continues its head."""

    def __init__(self, input_size: int, hidden_size: int) -> None:
        super().__init__()
        self.from_word = nn.Linear(input_size, 4 * hidden_size)
        self.from_dependents = nn.Linear(hidden_size, 3 * hidden_size, bias=False)
        self.forget_dependent = nn.Linear(hidden_size, hidden_size, bias=False)
        self.downwards = nn.LSTMCell(input_size, hidden_size)
        self._size = hidden_size

    def forward(self, inputs: Tensor, heads: Sequence[int | None]) -> Tensor:
        """(words, 2 * hidden_size). `heads` are rows of `inputs`; a root has none."""
        levels, parents = _levels(heads)
        order = torch.tensor([word for level in levels for word in level], device=inputs.device)
        by_level = inputs[order].split([len(level) for level in levels])
        links = [torch.tensor(level, device=inputs.device) for level in parents]
        both = torch.cat([self._up(by_level, links), self._down(by_level, links)], dim=1)
        return both[order.argsort()]

    def _up(self, levels: Sequence[Tensor], links: Sequence[Tensor]) -> Tensor:
        outputs: list[Tensor] = []
        cell = levels[0].new_zeros(0, self._size)
        for depth in reversed(range(len(levels))):
            gates, forget = self.from_word(levels[depth]).split(3 * self._size, dim=1)
            kept = zeros = torch.zeros_like(forget)
            if outputs:
                below, link = outputs[-1], links[depth]
                gates = gates + self.from_dependents(zeros.index_add(0, link, below))
                remembered = (forget[link] + self.forget_dependent(below)).sigmoid() * cell
                kept = zeros.index_add(0, link, remembered)
            write, read, update = gates.chunk(3, dim=1)
            cell = write.sigmoid() * update.tanh() + kept
            outputs.append(read.sigmoid() * cell.tanh())
        return torch.cat(outputs[::-1])

    def _down(self, levels: Sequence[Tensor], links: Sequence[Tensor]) -> Tensor:
        hidden, cell = self.downwards(levels[0])
        outputs = [hidden]
        for level, link in zip(levels[1:], links, strict=True):
            hidden, cell = self.downwards(level, (hidden[link], cell[link]))
            outputs.append(hidden)
        return torch.cat(outputs)


def _levels(heads: Sequence[int | None]) -> tuple[list[list[int]], list[list[int]]]:
    """The words at each depth; and below the roots, each one's head as a place in its level."""
    dependents: dict[int | None, list[int]] = {}
    for word, head in enumerate(heads):
        dependents.setdefault(head, []).append(word)
    levels, parents = [dependents.get(None, [])], []
    while below := [(x, n) for n, head in enumerate(levels[-1]) for x in dependents.get(head, ())]:
        levels.append([word for word, _ in below])
        parents.append([place for _, place in below])
    if sum(map(len, levels)) != len(heads):
        raise ValueError("the dependencies have a cycle")
    return levels, parents
