from math import log

import pytest
import torch

from cdp_allennlp.core.pairs import Pair
from cdp_allennlp.modules.consistency import ConsistencyLoss

PAIRS = [Pair(("sure", "."), ("reworded", ".")), Pair(("unsure", "."), ("reworded", "."))]
PROBABILITIES = {"sure": [0.8, 0.2], "unsure": [0.5, 0.5], "reworded": [0.4, 0.6]}


def kl(p, q=(0.4, 0.6)):
    return sum(a * log(a / b) for a, b in zip(p, q, strict=True))


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({}, (kl([0.8, 0.2]) + kl([0.5, 0.5])) / 2),
        ({"weight": 3}, 3 * (kl([0.8, 0.2]) + kl([0.5, 0.5])) / 2),
        ({"temperature": 0.5}, (kl([16 / 17, 1 / 17]) + kl([0.5, 0.5])) / 2),
        ({"confidence": 0.7}, kl([0.8, 0.2]) / 2),
    ],
)
def test_equation_2_with_no_gradient_through_the_target(settings, expected):
    logits = {text: torch.tensor(p).log().requires_grad_() for text, p in PROBABILITIES.items()}

    def classify(pairs):
        return [torch.stack([logits[left] for left, _ in pairs]).log_softmax(dim=1)]

    loss = ConsistencyLoss(**settings)(classify, PAIRS)
    loss.backward()
    assert loss.item() == pytest.approx(expected, rel=1e-4)
    assert [text for text in logits if logits[text].grad is not None] == ["reworded"]
