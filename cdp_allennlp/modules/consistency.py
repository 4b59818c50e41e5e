"""The consistency loss of unsupervised data augmentation (Hung et al. 2020, equations 2 and 3)."""

from collections.abc import Callable, Sequence

import torch
from allennlp.common import FromParams
from torch import Tensor
from torch.nn.functional import kl_div

from cdp_allennlp.core.errors import InputError
from cdp_allennlp.core.pairs import Pair, Units


class ConsistencyLoss(FromParams):
    """λ times the mean KL(P(y | pair) ‖ P(y | paraphrase)), summed over the heads.

    `weight` is λ. No gradient goes through the target P(y | pair). Two options come from Xie et
    al. (2019): a `temperature` below 1 sharpens the target, and a pair whose likeliest class is
    below `confidence` adds nothing.
    """

    def __init__(
        self, weight: float = 1.0, temperature: float = 1.0, confidence: float = 0.0
    ) -> None:
        if weight < 0 or temperature <= 0 or not 0 <= confidence <= 1:
            raise InputError("UDA needs weight >= 0, temperature > 0 and 0 <= confidence <= 1")
        self._weight = weight
        self._temperature = temperature
        self._confidence = confidence

    def __call__(
        self, classify: Callable[[Sequence[Units]], Sequence[Tensor]], pairs: Sequence[Pair]
    ) -> Tensor:
        """`classify` gives (pairs, classes) log-probabilities for each head."""
        with torch.no_grad():
            targets = classify([pair.units for pair in pairs])
        predictions = classify([pair.paraphrase or pair.units for pair in pairs])
        losses = []
        for target, prediction in zip(targets, predictions, strict=True):
            confident = target.exp().max(dim=1).values >= self._confidence
            sharpened = (target / self._temperature).log_softmax(dim=1)
            divergence = kl_div(prediction, sharpened, reduction="none", log_target=True).sum(dim=1)
            losses.append((divergence * confident).mean())
        return self._weight * torch.stack(losses).sum()
