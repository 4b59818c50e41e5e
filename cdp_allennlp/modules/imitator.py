"""A teacher's token vectors as an extra target. They say far more of a text than its tree does."""

from collections.abc import Sequence

import numpy as np
import torch
from allennlp.common import FromParams
from torch import Tensor, nn
from torch.nn.functional import mse_loss

from cdp_allennlp.core.errors import InputError
from cdp_allennlp.core.text import visible_offsets
from cdp_allennlp.modules.text_encoder import EncodedTexts


class Imitator(nn.Module, FromParams):
    """Predicts the teacher's vector, of `size` numbers, for each token. It is used in training
    alone. Its loss is `weight` times the squared error, as a share of the target's square."""

    def __init__(self, input_size: int, size: int, weight: float = 1.0) -> None:
        super().__init__()
        self._weight = weight
        self.head = nn.Linear(input_size, size)

    def loss(self, texts: EncodedTexts, hints: Sequence[np.ndarray]) -> Tensor:
        """`hints` has a row for each visible character of each text."""
        if not hints:
            raise InputError("the model's `imitator` needs the reader cdp_taught")
        if (size := hints[0].shape[1]) != self.head.out_features:
            raise InputError(f"the imitator's size must be that of the teacher's vectors, {size}")
        rows = [
            vectors[np.searchsorted(visible_offsets(text), tokens.starts)]
            for vectors, text, tokens in zip(hints, texts.texts, texts.tokens, strict=True)
        ]
        guesses = self.head(torch.cat(texts.vectors))
        targets = torch.from_numpy(np.concatenate(rows)).to(guesses)
        return self._weight * mse_loss(guesses, targets) / targets.square().mean()
