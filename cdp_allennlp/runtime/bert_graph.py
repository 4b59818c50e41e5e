"""BERT and the mix of its layers, as an ONNX graph."""

from typing import Any

import numpy as np

from cdp_allennlp.runtime.graph import FUSED, Graph
from cdp_allennlp.runtime.weights import TRANSFORMER, Weights


class BertWriter:
    """From `ids`, `positions` and the windows' `lengths`, to `states`."""

    def __init__(self, graph: Graph, weights: Weights, config: dict[str, Any], int8: bool) -> None:
        self._graph = graph
        self._weights = weights
        self._config = config
        self._int8 = int8
        self._epsilon = config.get("layer_norm_eps", 1e-12)

    def write(self, layers: list[int] | None) -> None:
        graph = self._graph
        layers = layers or [self._config["num_hidden_layers"]]
        lengths = graph.integers("lengths")
        states = [self._embed(graph.integers("ids"), graph.integers("positions"))]
        for layer in range(max(layers)):
            states.append(self._layer(states[-1], lengths, f"{TRANSFORMER}encoder.layer.{layer}"))
        graph.output("states", self._mix([states[layer] for layer in layers]))

    def _embed(self, ids: str, positions: str) -> str:
        graph = self._graph
        words, places, segments = (
            self._weights[f"{TRANSFORMER}embeddings.{kind}_embeddings.weight"]
            for kind in ("word", "position", "token_type")
        )
        # RoBERTa counts positions from after its padding id.
        first = 0 if self._config["model_type"] == "bert" else self._config["pad_token_id"] + 1
        total = graph.op(
            "Add",
            graph.op("Gather", words, ids),
            graph.op("Gather", places[first:] + segments[0], positions),
        )
        norm = self._weights.layer(f"{TRANSFORMER}embeddings.LayerNorm")
        return graph.op("LayerNormalization", total, *norm, epsilon=self._epsilon)

    def _layer(self, states: str, lengths: str, name: str) -> str:
        graph = self._graph
        parts = [f"{name}.attention.self.{part}" for part in ("query", "key", "value")]
        biases = np.concatenate([self._weights[f"{part}.bias"] for part in parts])

        def attend(*inputs: str) -> str:
            size, heads = self._config["hidden_size"], self._config["num_attention_heads"]
            batched = [graph.reshape(value, 1, -1, size) for value in inputs]
            result = graph.op("MultiHeadAttention", *batched, biases, num_heads=heads, domain=FUSED)
            return graph.reshape(result, -1, size)

        attended = graph.each_sequence(lengths, attend, *self._balanced(states, *parts))
        states = self._add_and_norm(attended, states, f"{name}.attention.output")
        (wide,) = self._balanced(states, f"{name}.intermediate.dense")
        bias = self._weights[f"{name}.intermediate.dense.bias"]
        wide = graph.op("BiasGelu", wide, bias, domain=FUSED)
        return self._add_and_norm(wide, states, f"{name}.output")

    def _add_and_norm(self, value: str, residual: str, name: str) -> str:
        return self._graph.op(
            "SkipLayerNormalization",
            *self._products(value, self._weights[f"{name}.dense.weight"]),
            residual,
            *self._weights.layer(f"{name}.LayerNorm"),
            self._weights[f"{name}.dense.bias"],
            epsilon=self._epsilon,
            domain=FUSED,
        )

    def _balanced(self, states: str, *layers: str) -> list[str]:
        """A few of the states' features are huge, above all in RoBERTa, and would take up the whole
        range of int8. Their weights are small, so scale moves from the one to the other."""
        weights = [self._weights[f"{layer}.weight"] for layer in layers]
        if self._int8:
            sizes = np.maximum(np.linalg.norm(np.concatenate(weights), axis=0), 1e-6)
            states = self._graph.op("Mul", states, sizes)
            weights = [weight / sizes for weight in weights]
        return self._products(states, *weights)

    def _products(self, value: str, *weights: np.ndarray) -> list[str]:
        """Without the biases, which the fused operators add."""
        if self._int8:
            return self._graph.int8_linear(value, *weights)
        return [self._graph.linear(value, weight) for weight in weights]

    def _mix(self, states: list[str]) -> str:
        if len(states) == 1:
            return states[0]
        scores = [self._weights[f"encoder.mix.scalar_parameters.{i}"] for i in range(len(states))]
        shares = np.exp(scores) / np.exp(scores).sum() * self._weights["encoder.mix.gamma"]
        scaled = [self._graph.op("Mul", *pair) for pair in zip(states, shares, strict=True)]
        return self._graph.op("Sum", *scaled)
