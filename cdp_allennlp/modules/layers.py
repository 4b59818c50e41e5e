"""Small layers that several parts share."""

from collections.abc import Iterator, Sequence

import torch
from allennlp.modules import Seq2SeqEncoder
from overrides import overrides
from torch import Tensor, nn

_TOKENS_A_CALL = 3072
# The padding that is cheaper than another call: little for BERT, more for an LSTM.
BERT_PADDING, LSTM_PADDING = 32, 300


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


def running_sums(vectors: Tensor) -> Tensor:
    return nn.functional.pad(vectors.float().cumsum(dim=0), (0, 0, 1, 0))


def span_means(sums: Tensor, starts: Tensor, ends: Tensor) -> Tensor:
    return (sums[ends] - sums[starts]) / (ends - starts)[:, None]


def length_groups(lengths: Sequence[int], max_padding: int = LSTM_PADDING) -> Iterator[list[int]]:
    """Indices in groups of similar length, so that little of the work is padding."""
    group: list[int] = []
    for index in sorted(range(len(lengths)), key=lambda index: -lengths[index]):
        area = lengths[group[0]] * (len(group) + 1) if group else 0
        if area > _TOKENS_A_CALL or area - sum(lengths[n] for n in [*group, index]) > max_padding:
            yield group
            group = []
        group.append(index)
    if group:
        yield group


def encode_each(encoder: Seq2SeqEncoder, rows: Tensor, lengths: list[int]) -> Tensor:
    """Encode sequences that lie end to end in `rows`, and lay the results out likewise."""
    sequences = torch.arange(len(rows), device=rows.device).split(lengths)
    places, outputs = [], []
    for group in length_groups(lengths):
        indices, mask = pad([sequences[index] for index in group])
        places.append(indices[mask])
        outputs.append(encoder(nn.functional.embedding(indices, rows), mask)[mask])
    return nn.functional.embedding(torch.cat(places).argsort(), torch.cat(outputs))


@Seq2SeqEncoder.register("cdp_bilstm")
class BiLstm(Seq2SeqEncoder):
    """A BiLSTM that does not pack its batch: on a CPU, packing trains several times slower."""

    def __init__(self, input_size: int, hidden_size: int, input_dropout: float = 0.0) -> None:
        super().__init__()
        self.dropout = nn.Dropout(input_dropout)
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
        inputs = self.dropout(inputs)
        # Reverse each sequence within its own length, so that padding always comes last.
        steps = torch.arange(inputs.size(1), device=inputs.device)
        reverse = torch.where(mask, mask.sum(dim=1, keepdim=True) - 1 - steps, steps)
        rows = torch.arange(inputs.size(0), device=inputs.device)[:, None]
        backwards = self.backwards(inputs[rows, reverse])[0][rows, reverse]
        return torch.cat([self.forwards(inputs)[0], backwards], dim=-1)
