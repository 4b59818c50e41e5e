"""Training through another encoder than the model's own."""

import shutil

import pytest
import torch
from transformers import BertForMaskedLM

import cdp_allennlp
from cdp_allennlp.core.errors import InputError
from cdp_allennlp.dataset_readers.treebank import TreebankReader
from cdp_allennlp.modules.bridge import Bridge
from cdp_allennlp.modules.text_encoder import TextEncoder
from tests import tiny
from tests.trees import SAMPLE

DATA = str(SAMPLE / "train")


@pytest.fixture
def other(encoder, tmp_path):
    """Knows what `encoder` does, but its second layer gives it with other signs and sizes."""
    folder = shutil.copytree(encoder, tmp_path / "other")
    model = BertForMaskedLM.from_pretrained(folder)
    norm = model.bert.encoder.layer[1].output.LayerNorm
    norm.weight.data *= -torch.linspace(0.5, 3, len(norm.weight))
    norm.bias.data += 2
    model.save_pretrained(folder)
    return str(folder)


def bridged(encoder, other, **settings):
    callback = {
        "type": "cdp_bridge",
        "encoder": {"model_name": other, "layers": [2]} | settings,
        "reader": {"type": "cdp_treebank"},
        "treebank": DATA,
    }
    return (
        tiny.small_parser(encoder)
        | dict.fromkeys(["train_data_path", "validation_data_path"], DATA)
        | {"data_loader.passes": 1, "trainer.callbacks": [callback]}
    )


def test_the_map_gives_the_own_states_of_unseen_text(encoder, other):
    own, multilingual = (TextEncoder(str(x), layers=[2], window=32) for x in (encoder, other))
    seen, unseen = (
        [document.text for document in TreebankReader().read_documents(str(SAMPLE / part))]
        for part in ("train", "test")
    )
    bridge = Bridge(own, multilingual, seen, unseen)
    tokens = own.tokenise("\n".join(unseen))
    wanted = own.token_states(tokens).float()
    assert (multilingual.token_states(tokens) - wanted).abs().mean() > 2
    assert (bridge.states(tokens) - wanted).abs().mean() < 0.15
    torch.testing.assert_close(bridge.vectors(tokens), bridge.states(tokens)[:, 0])


def test_what_is_learnt_through_a_bridge_holds_without_it(encoder, other, tmp_path):
    overrides = bridged(encoder, other) | {"trainer.num_epochs": 30}
    model = tiny.train("parser.jsonnet", tmp_path / "run", overrides)
    assert tiny.metrics(tmp_path / "run")["best_validation_gold_edus_full"] > 80

    text = "因为座位不够，馆里只好借用隔壁的教室。"
    parsed = model.eval().parser().parse(text)
    shutil.rmtree(other)
    assert cdp_allennlp.load(tmp_path / "run/model.tar.gz").parse(text).edus == parsed.edus


def test_training_reads_with_the_multilingual_encoder_alone(encoder, other, tmp_path, monkeypatch):
    model = tiny.train("parser.jsonnet", tmp_path / "run", bridged(encoder, other))
    documents = TreebankReader().read_documents(str(SAMPLE / "test"))
    monkeypatch.setattr(model.encoder, "tokenise", None)
    model.zero_grad()
    model.train()(documents)["loss"].backward()
    assert model.encoder.contextualiser.forwards.weight_ih_l0.grad.any()
    with pytest.raises(TypeError):
        model.eval()(documents)


def test_both_encoders_must_be_frozen(encoder, other, tmp_path):
    with pytest.raises(InputError, match="encoder of the cdp_bridge callback must be frozen"):
        tiny.train("parser.jsonnet", tmp_path / "a", bridged(encoder, other, tuning="full"))
    tuned = bridged(encoder, other) | {"model.encoder.tuning": "lora"}
    with pytest.raises(InputError, match="needs a model whose encoder is frozen"):
        tiny.train("parser.jsonnet", tmp_path / "b", tuned)
