import pytest
import torch

from cdp_allennlp import InputError, ModelError
from cdp_allennlp.modules.layers import BiLstm, pad
from cdp_allennlp.modules.text_encoder import EncodedTexts, TextEncoder

TEXTS = ["因为下雨，所以关门。\n" * 9, "雨"]


def vectors(encoder, texts=TEXTS):
    return EncodedTexts(encoder, texts).vectors


def count_calls(encoder):
    calls = []
    encoder.transformer.register_forward_hook(lambda *arguments: calls.append(1))
    return calls


def test_each_token_gets_one_vector_whatever_its_batch(encoder):
    model = TextEncoder(str(encoder), layers=[1, 2], window=32).eval()
    together = vectors(model)
    assert [tuple(text.shape) for text in together] == [(90, 32), (1, 32)]
    for text, expected in zip(TEXTS, together, strict=True):
        torch.testing.assert_close(vectors(model, [text])[0], expected)


def test_a_frozen_encoder_runs_once_in_training_and_keeps_nothing_in_service(encoder, tmp_path):
    first, second, serving = (
        TextEncoder(str(encoder), cache_directory=str(tmp_path)) for _ in range(3)
    )
    calls = [count_calls(model) for model in (first, second, serving.eval())]
    results = [vectors(model)[0] for model in (first, first, second, serving, serving)]
    assert [len(made) for made in calls] == [2, 0, 4]  # a call for each length
    for result in results:
        torch.testing.assert_close(result, results[-1], atol=1e-2, rtol=0)


def test_bfloat16_rounds_in_training_alone(encoder):
    exact, rounded = (
        TextEncoder(str(encoder), tuning="full", transformer_dropout=False, bfloat16=choice)
        for choice in (False, True)
    )
    assert 0 < (vectors(exact)[0] - vectors(rounded)[0]).abs().max() < 0.05
    assert torch.equal(vectors(exact.eval())[0], vectors(rounded.eval())[0])


def test_a_shared_cache_tells_encoders_apart(encoder, tmp_path):
    lower, upper = (
        TextEncoder(str(encoder), layers=[n], cache_directory=str(tmp_path)) for n in (1, 2)
    )
    assert not torch.equal(vectors(lower)[0], vectors(upper)[0])


@pytest.mark.parametrize(
    ("settings", "error", "cause"),
    [
        ({"layers": [12]}, ModelError, "has 2 layers, not 12"),
        ({"window": 513}, InputError, "too long"),
        ({"tuning": "half"}, InputError, "frozen or full or lora"),
    ],
)
def test_impossible_settings(encoder, settings, error, cause):
    with pytest.raises(error, match=cause):
        TextEncoder(str(encoder), **settings)


def test_padding_does_not_reach_the_bilstm():
    torch.manual_seed(0)
    lstm, short, long = BiLstm(4, 3), torch.randn(2, 4), torch.randn(5, 4)
    alone = lstm(*pad([short]))[0]
    torch.testing.assert_close(lstm(*pad([short, long]))[0, :2], alone)
    torch.testing.assert_close(alone[:, 3:], lstm.backwards(short.flip(0))[0].flip(0))
