import numpy as np
import torch
from safetensors.torch import save_file
from transformers import BertConfig, BertModel

from cdp_allennlp.runtime.bert_graph import BertWriter
from cdp_allennlp.runtime.graph import writing_graph
from cdp_allennlp.runtime.sessions import open_session
from cdp_allennlp.runtime.weights import TRANSFORMER, Weights


@torch.no_grad()
def test_int8_copes_with_a_huge_feature(tmp_path):
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "intermediate_size": 32, "num_attention_heads": 2}
    config = BertConfig(vocab_size=20, num_hidden_layers=1, initializer_range=0.2, **sizes)
    bert = BertModel(config).eval()
    layer = bert.encoder.layer[0]
    layer.attention.output.LayerNorm.bias[0] = 500
    layer.intermediate.dense.weight[:, 0] /= 500
    save_file({TRANSFORMER + k: v for k, v in bert.state_dict().items()}, tmp_path / "weights")
    with writing_graph(tmp_path / "bert.onnx") as graph:
        BertWriter(graph, Weights(tmp_path / "weights"), config.to_dict(), int8=True).write(None)
    ids = np.arange(20)
    inputs = {"ids": ids, "positions": ids, "lengths": np.array([20])}
    (states,) = open_session(tmp_path / "bert.onnx", 1).run(None, inputs)
    exact = bert(torch.tensor(ids[None])).last_hidden_state[0].numpy()
    assert np.abs(states - exact).mean() < 0.05 * exact.std(axis=0).mean()
