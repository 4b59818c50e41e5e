import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from cdp_allennlp.modules.layers import BiLstm, encode_each
from cdp_allennlp.modules.tree_lstm import TreeLstm


@st.composite
def forests(draw):
    order = draw(st.permutations(range(draw(st.integers(1, 9)))))
    heads = {word: draw(st.sampled_from([None, *order[:n]])) for n, word in enumerate(order)}
    return [heads[word] for word in sorted(heads)]


def word_by_word(lstm, inputs, heads):
    def up(word):
        below = [up(child) for child, head in enumerate(heads) if head == word]
        write, read, update, forget = lstm.from_word(inputs[word]).chunk(4)
        summed = lstm.from_dependents(sum((h for h, _ in below), torch.zeros(3))).chunk(3)
        cell = (write + summed[0]).sigmoid() * (update + summed[2]).tanh()
        cell = cell + sum((forget + lstm.forget_dependent(h)).sigmoid() * c for h, c in below)
        return (read + summed[1]).sigmoid() * cell.tanh(), cell

    def down(word):
        return lstm.downwards(inputs[word], None if heads[word] is None else down(heads[word]))

    return torch.stack([torch.cat([up(word)[0], down(word)[0]]) for word in range(len(heads))])


@given(forests())
def test_batching_by_depth_changes_nothing(heads):
    torch.manual_seed(0)
    lstm, inputs = TreeLstm(4, 3), torch.randn(len(heads), 4)
    torch.testing.assert_close(lstm(inputs, heads), word_by_word(lstm, inputs, heads))


def test_a_cycle_is_refused():
    with pytest.raises(ValueError, match="cycle"):
        TreeLstm(4, 3)(torch.zeros(3, 4), [None, 2, 1])


def test_sequences_are_encoded_apart():
    lengths = [2, 400, 1, 30]
    encoder, rows = BiLstm(3, 2), torch.randn(sum(lengths), 3)
    alone = [encoder(x[None], torch.ones(1, len(x), dtype=bool))[0] for x in rows.split(lengths)]
    torch.testing.assert_close(encode_each(encoder, rows, lengths), torch.cat(alone))
