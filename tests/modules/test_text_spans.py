import random

import torch

from cdp_allennlp.core.binarise import Split, binarise
from cdp_allennlp.core.oracles import Exploration
from cdp_allennlp.modules.shift_reduce import ShiftReduceBuilder
from cdp_allennlp.modules.text_encoder import EncodedTexts, TextEncoder
from cdp_allennlp.modules.text_spans import PairTextEncoder, SpanTextEncoder
from tests.trees import tree

DOCUMENT = tree(("NNNNN", "list", "春天，", "夏天，", "秋天，", "冬天，", "春天，"))


def spy_on(encoder):
    calls = []
    encoder.transformer.register_forward_pre_hook(
        lambda _, args, kwargs: calls.append(kwargs), with_kwargs=True
    )
    return calls


def test_a_span_is_the_max_pooling_of_its_own_text(encoder):
    model = TextEncoder(str(encoder)).eval()
    vectors = SpanTextEncoder(32)(EncodedTexts(model, [DOCUMENT.text]), [DOCUMENT.edu_spans])
    (alone,) = EncodedTexts(model, ["夏天，秋天，"]).vectors
    torch.testing.assert_close(vectors.spans([(0, (1, 3))])[0], alone.max(dim=0).values)


def test_each_distinct_span_is_encoded_once_a_pass_and_learns(encoder):
    for exploration in (None, Exploration(1.0, random.Random(0))):
        model, builder = TextEncoder(str(encoder), tuning="full"), ShiftReduceBuilder(32)
        calls, builder.exploration = spy_on(model), exploration
        vectors = SpanTextEncoder(32)(
            EncodedTexts(model, [DOCUMENT.text] * 2), [DOCUMENT.edu_spans] * 2
        )
        builder.loss(vectors, [binarise(DOCUMENT.nodes, "left")] * 2).backward()
        rows = [
            tuple(ids[mask].tolist())
            for c in calls
            for ids, mask in zip(c["input_ids"], c["attention_mask"], strict=True)
        ]
        assert len(rows) == len(set(rows)) > len(calls)
        assert model.transformer.embeddings.word_embeddings.weight.grad.any()


def test_a_pair_is_joined_by_a_separator(encoder):
    model = TextEncoder(str(encoder)).eval()
    calls = spy_on(model)
    vectors = PairTextEncoder(32)(EncodedTexts(model, [DOCUMENT.text]), [DOCUMENT.edu_spans])
    assert vectors.pairs([(0, Split(0, 1, 2))]).shape == (1, 32)
    (call,) = calls
    left, right = (model.tokenise(text).ids for text in ("春天，", "夏天，"))
    assert call["input_ids"].tolist() == [[2, *left, 3, *right, 3]]
    assert call["token_type_ids"].tolist() == [[0] * 5 + [1] * 4]
