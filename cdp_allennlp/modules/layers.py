"""Small layers that several parts share."""

import torch
from allennlp.modules import Seq2SeqEncoder
from overrides import overrides
from torch import Tensor, nn


def hidden_layer(input_size: int, hidden_size: int | None, dropout: float) -> nn.Sequential:
    """What comes before a classifier's output layer: without `hidden_size`, dropout alone."""
    if hidden_size is None:
        return nn.Sequential(nn.Dropout(dropout))
    return nn.Sequential(
        nn.Dropout(dropout), nn.Linear(input_size, hidden_size), nn.GELU(), nn.Dropout(dropout)
    )


def classifier(input_size: int, hidden_size: int | None, classes: int, dropout: float) -> nn.Module:
    return nn.Sequential(
        *hidden_layer(input_size, hidden_size, dropout),
        nn.Linear(hidden_size or input_size, classes),
    )


def pad(sequences: list[Tensor]) -> tuple[Tensor, Tensor]:
    """(batch, longest, ...) and its mask."""
    padded = nn.utils.rnn.pad_sequence(sequences, batch_first=True)
    lengths = torch.tensor([len(sequence) for sequence in sequences], device=padded.device)
    return padded, torch.arange(padded.size(1), device=padded.device) < lengths[:, None]


@Seq2SeqEncoder.register("cdp_bilstm")
class BiLstm(Seq2SeqEncoder):
    """A BiLSTM that does not pack its batch: on a CPU, packing trains several times slower."""

    def __init__(self, input_size: int, hidden_size: int) -> None:
        super().__init__()
        self.forwards = nn.LSTM(input_size, hidden_size, batch_first=True)
        self.backwards = nn.LSTM(input_size, hidden_size, batch_first=True)

    @overrides
    def get_input_dim(self) -> int:
        return self.forwards.input_size

    @overrides
    def get_output_dim(self) -> int:
        return 2 * self.forwards.hidden_size

    @overrides
    def is_bidirectional(self) -> bool:
        return True

    def forward(self, inputs: Tensor, mask: Tensor) -> Tensor:
        # Reverse each sequence within its own length, so that padding always comes last.
        steps = torch.arange(inputs.size(1), device=inputs.device)
        reverse = torch.where(mask, mask.sum(dim=1, keepdim=True) - 1 - steps, steps)
        rows = torch.arange(inputs.size(0), device=inputs.device)[:, None]
        backwards = self.backwards(inputs[rows, reverse])[0][rows, reverse]
        return torch.cat([self.forwards(inputs)[0], backwards], dim=-1)
