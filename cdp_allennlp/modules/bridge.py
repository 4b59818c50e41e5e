"""Letting a model learn from a treebank in a language that its encoder cannot read."""

from collections.abc import Sequence
from functools import cached_property

import torch
from torch import Tensor

from cdp_allennlp.core.tokens import Tokens
from cdp_allennlp.modules.layers import length_groups, running_sums, span_means
from cdp_allennlp.modules.text_encoder import EncodedTexts, TextEncoder

_RIDGE = 0.1
_SMALLEST_SPREAD = 1e-4


class Bridge:
    """Maps the states of a `multilingual` encoder to those of the model's `own`.

    The map is a ridge regression over `own_texts`, which both encoders read. The multilingual one
    gives like states to like text in any language, so the map holds for `foreign_texts` too.
    """

    @torch.no_grad()
    def __init__(
        self,
        own: TextEncoder,
        multilingual: TextEncoder,
        own_texts: Sequence[str],
        foreign_texts: Sequence[str],
    ) -> None:
        self.own, self.multilingual = own, multilingual
        for encoder in (own, multilingual):
            encoder.start_caching()
        sources, targets = map(torch.cat, zip(*map(self._both_states, own_texts), strict=True))
        self._shape = targets.shape[1:]
        self._map = _regression(sources.flatten(1), targets.flatten(1))
        self._mapped: dict[tuple[int, ...], Tensor] = {}

        # Each language has its own mean, and a regression shrinks the spread. Restore both.
        tokens = EncodedTexts(multilingual, foreign_texts).tokens
        foreign_mean, foreign_spread = _moments(list(map(self._map_states, tokens)))
        mean, spread = _moments([targets])
        self._scale = spread / foreign_spread
        self._shift = mean - foreign_mean * self._scale

    def states(self, tokens: Tokens) -> Tensor:
        """What the own encoder's `token_states` might be, for the multilingual one's tokens."""
        return self._map_states(tokens) * self._scale + self._shift

    def vectors(self, tokens: Tokens) -> Tensor:
        lengths = [len(window.positions) for window in self.multilingual.windows(tokens)]
        pieces = self.states(tokens).split(lengths)
        vectors: dict[int, Tensor] = {}
        for group in length_groups(lengths):
            vectors |= zip(group, self.own.contextualise([pieces[i] for i in group]), strict=True)
        return torch.cat([vectors[index] for index in range(len(pieces))])

    def _both_states(self, text: str) -> tuple[Tensor, Tensor]:
        """For each multilingual token, its states and the mean of the own ones over it."""
        (tokens,), (own,) = (EncodedTexts(x, [text]).tokens for x in (self.multilingual, self.own))
        spans = zip(tokens.starts, [*tokens.starts[1:], len(text)], strict=True)
        starts, ends = torch.tensor(list(map(own.covering, spans))).unbind(dim=1)
        states = self.own.token_states(own)
        means = span_means(running_sums(states.flatten(1)), starts, ends)
        return self.multilingual.token_states(tokens), means.view(-1, *states.shape[1:])

    def _map_states(self, tokens: Tokens) -> Tensor:
        if (key := tuple(tokens.ids)) not in self._mapped:
            mapped = self.multilingual.token_states(tokens).flatten(1).float() @ self._map
            self._mapped[key] = mapped.view(-1, *self._shape).half()
        return self._mapped[key]


def _moments(parts: Sequence[Tensor]) -> tuple[Tensor, Tensor]:
    """The mean and standard deviation over the rows of all parts."""
    count = sum(map(len, parts))
    mean = torch.stack([part.float().sum(dim=0) for part in parts]).sum(dim=0) / count
    squares = torch.stack([(part - mean).square().sum(dim=0) for part in parts]).sum(dim=0)
    return mean, (squares / count).sqrt().clamp(min=_SMALLEST_SPREAD)


def _regression(sources: Tensor, targets: Tensor) -> Tensor:
    mean, spread = _moments([sources])
    standard = (sources - mean) / spread
    covariance = standard.T @ standard / len(sources) + _RIDGE * torch.eye(len(mean))
    weights: Tensor = torch.linalg.solve(covariance, standard.T @ targets / len(sources))
    return weights / spread[:, None]


class BridgedTexts(EncodedTexts):
    def __init__(self, bridge: Bridge, texts: Sequence[str]) -> None:
        super().__init__(bridge.multilingual, texts)
        self._bridge = bridge

    @cached_property
    def vectors(self) -> list[Tensor]:
        return list(map(self._bridge.vectors, self.tokens))
