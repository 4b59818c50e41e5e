import pickle

import onnxruntime
import pytest
from transformers import BertConfig, RobertaConfig, RobertaModel

import cdp_allennlp
from cdp_allennlp import ModelError
from cdp_allennlp.core.text import visible
from cdp_allennlp.models.export import export_model
from cdp_allennlp.runtime.sessions import open_session
from tests import tiny
from tests.trees import AWKWARD, SAMPLE, assert_same_trees, certain, read_trees


@pytest.fixture(scope="module")
def int8(whole_folder):
    return cdp_allennlp.load(whole_folder, backend="int8")


def _trained(folder, overrides):
    model = tiny.train("parser.jsonnet", folder / "run", overrides).eval()
    export_model(folder / "run/model.tar.gz", folder / "model")
    return model.parser(), folder / "model"


@pytest.mark.parametrize("beam", [1, 3])
def test_fp32_gives_the_trees_of_torch(whole_folder, archive, beam):
    light = cdp_allennlp.load(whole_folder, backend="fp32", beam=beam)
    assert_same_trees(light, cdp_allennlp.load(archive, beam=beam))


@pytest.mark.parametrize(
    "overrides",
    [
        {"model.builder": {"type": "cdp_cky", "hidden_size": 16}, "trainer.callbacks": []},
        {
            "model.encoder.contextualiser": None,
            "model.encoder.layers": None,
            "model.segmenter": {},
            "model.builder.hidden_size": None,
            "model.labeller": {},
            "model.binarisation": "left",
        },
    ],
    ids=["cky", "bare"],
)
def test_other_architectures(encoder, tmp_path, overrides):
    small = {k: v for k, v in tiny.small_parser(encoder).items() if not k.startswith((*overrides,))}
    reference, folder = _trained(tmp_path, small | overrides)
    assert_same_trees(cdp_allennlp.load(folder, backend="fp32"), reference)


def test_roberta(tmp_path):
    encoder = tiny.make_encoder(tmp_path)
    config = RobertaConfig(BertConfig.from_pretrained(encoder).vocab_size, 32, 2, 2, 32)
    RobertaModel(config).save_pretrained(encoder)
    reference, folder = _trained(tmp_path, tiny.small_parser(encoder))
    assert_same_trees(cdp_allennlp.load(folder, backend="fp32"), reference)


def test_what_only_torch_can_run_falls_back_to_it(tmp_path):
    encoder = tiny.make_encoder(tmp_path)
    BertConfig.from_pretrained(encoder, hidden_act="relu").save_pretrained(encoder)
    reference, folder = _trained(tmp_path, tiny.small_parser(encoder))
    assert_same_trees(cdp_allennlp.load(folder), reference)
    with pytest.raises(ModelError, match="hidden_act is relu; choose the torch backend"):
        cdp_allennlp.load(folder, backend="int8")


def test_int8_keeps_the_trees_that_the_model_is_sure_of(int8, parser):
    texts = [document.text for document in read_trees(SAMPLE / "train/003.xml")]
    ours, theirs = (list(map(certain, p.parse_many(texts))) for p in (int8, parser))
    assert ours == theirs


def test_a_result_depends_on_neither_the_batch_nor_the_threads(int8, whole_folder):
    alone = cdp_allennlp.load(whole_folder, threads=1)
    documents = int8.parse_many(AWKWARD.values())
    assert documents == [alone.parse(text) for text in AWKWARD.values()]
    for document in documents:
        assert visible("".join(edu.text for edu in document.edus)) == visible(document.text)


def test_a_parser_can_be_sent_to_another_process(int8):
    text = AWKWARD["plain-control"]
    assert pickle.loads(pickle.dumps(int8)).parse(text) == int8.parse(text)


def test_an_installed_gpu_provider_comes_first(monkeypatch):
    both = ["CUDAExecutionProvider", "CPUExecutionProvider"]
    monkeypatch.setattr(onnxruntime, "get_available_providers", lambda: both)
    monkeypatch.setattr(onnxruntime, "InferenceSession", lambda path, options, chosen: chosen)
    assert open_session("bert.onnx", 1, gpu=True) == both
    assert open_session("bert.onnx", 1) == both[1:]
