"""What the complete parser has above BERT: two ONNX graphs, and arrays for NumPy."""

import numpy as np

from cdp_allennlp.runtime.graph import Graph
from cdp_allennlp.runtime.weights import Weights

_TORCH_TO_ONNX_GATES = [0, 3, 1, 2]


def write_token_graph(graph: Graph, weights: Weights) -> dict[str, np.ndarray]:
    """From BERT's `states` and the windows' `lengths`, to `vectors` and the CRF's `emissions`."""
    vectors, lengths = graph.rows("states"), graph.integers("lengths")
    if "encoder.contextualiser.forwards.bias_ih_l0" in weights:
        vectors = _bilstm(graph, weights, "encoder.contextualiser", vectors, lengths)
    emissions = graph.linear(vectors, *weights.layer("segmenter.emissions.1"))
    if "segmenter.emissions.4.bias" in weights:
        hidden = graph.op("Gelu", emissions)
        emissions = graph.linear(hidden, *weights.layer("segmenter.emissions.4"))
    graph.output("vectors", vectors)
    graph.output("emissions", emissions)
    return {"transitions": weights["segmenter.crf.transitions"]}


def write_edu_graph(graph: Graph, weights: Weights) -> dict[str, np.ndarray]:
    """From `pooled` EDUs and the texts' `lengths`, to the tables of `SpanClassifier`."""
    edus = graph.linear(graph.rows("pooled"), *weights.layer("span_encoder.edu.1"))
    edus = graph.op("LayerNormalization", edus, *weights.layer("span_encoder.edu.2"))
    lengths = graph.integers("lengths")
    in_context = _bilstm(graph, weights, "span_encoder.contextualiser", edus, lengths)
    roles = graph.linear(
        graph.op("Concat", in_context, edus, axis=1), *weights.layer("span_encoder.roles.1")
    )
    features = weights["span_encoder.features.weight"]
    size = features.shape[1]
    roles = graph.reshape(roles, -1, size)

    builder = "builder.actions" if "builder.actions.1.bias" in weights else "builder.scorer"
    classifiers = {
        "builder": [f"{builder}.1", f"{builder}.4"],
        "labeller": ["labeller.hidden.1", "labeller.heads"],
    }
    arrays = {}
    for name, layers in classifiers.items():
        (weight, bias), *last = (weights.layer(x) for x in layers if f"{x}.bias" in weights)
        # The first layer is a sum over the spans that it reads, so each gets its own part of it.
        by_slot = np.concatenate(np.split(weight, weight.shape[1] // size, axis=1))
        graph.output(name, graph.linear(roles, by_slot))
        arrays[f"{name}.layout"] = (features @ by_slot.T).reshape(len(features), -1, len(bias))
        arrays[f"{name}.bias"] = bias
        if last:
            arrays[f"{name}.output.weight"], arrays[f"{name}.output.bias"] = last[0]
    return arrays


def _bilstm(graph: Graph, weights: Weights, name: str, rows: str, lengths: str) -> str:
    def both_ways(part: str) -> np.ndarray:
        gates = [np.split(weights[f"{name}.{x}.{part}_l0"], 4) for x in ("forwards", "backwards")]
        return np.stack([np.concatenate([way[i] for i in _TORCH_TO_ONNX_GATES]) for way in gates])

    inputs, recurrent = both_ways("weight_ih"), both_ways("weight_hh")
    biases = np.concatenate([both_ways("bias_ih"), both_ways("bias_hh")], axis=1)
    size = recurrent.shape[2]

    def run(sequence: str) -> str:
        steps = graph.reshape(sequence, -1, 1, inputs.shape[2])
        states = graph.op(
            "LSTM", steps, inputs, recurrent, biases, direction="bidirectional", hidden_size=size
        )
        return graph.reshape(states, -1, 2 * size)

    return graph.each_sequence(lengths, run, rows)
