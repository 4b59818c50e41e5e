"""Relation and nuclearity, trained jointly (Hung et al. 2020, sections 2.3 and 2.4)."""

from collections.abc import Sequence

import torch
from allennlp.common import FromParams
from torch import Tensor, nn

from cdp_allennlp.core.binarise import Label
from cdp_allennlp.core.errors import InputError
from cdp_allennlp.core.labelling import NUCLEARITIES, LabelSet
from cdp_allennlp.modules.layers import hidden_layer

_UNKNOWN = -100


class Labeller(nn.Module, FromParams):
    """Three heads over a pair of spans: relation, nuclearity, and whether the node is only a
    piece of a multiway one."""

    def __init__(
        self,
        input_size: int,
        labels: LabelSet,
        hidden_size: int | None = None,
        dropout: float = 0.1,
        label_smoothing: float = 0.0,
    ) -> None:
        super().__init__()
        if not labels.pairs:
            raise InputError("the training data has no relation to learn")
        self.hidden = hidden_layer(input_size, hidden_size, dropout)
        self._head_sizes = labels.head_sizes
        self.heads = nn.Linear(hidden_size or input_size, sum(self._head_sizes))
        self._relations = {relation: index for index, relation in enumerate(labels.relations)}
        self._label_smoothing = label_smoothing

    def forward(self, pairs: Tensor) -> list[Tensor]:
        """Log-probabilities, in the order of `LabelScores`."""
        logits = self.heads(self.hidden(pairs)).float()
        return [head.log_softmax(dim=1) for head in logits.split(self._head_sizes, dim=1)]

    def loss(self, pairs: Tensor, labels: Sequence[Label]) -> Tensor:
        # An evaluation set may have a relation that training did not.
        targets = [
            (
                self._relations.get(x.relation, _UNKNOWN),
                NUCLEARITIES.index(x.nuclearity),
                x.artificial,
            )
            for x in labels
        ]
        columns = torch.tensor(targets, device=pairs.device).unbind(dim=1)
        criterion = nn.CrossEntropyLoss(
            ignore_index=_UNKNOWN, reduction="sum", label_smoothing=self._label_smoothing
        )
        losses = [
            criterion(head, column) for head, column in zip(self(pairs), columns, strict=True)
        ]
        return torch.stack(losses).sum() / len(labels)
