"""A built model on ONNX Runtime: a `Network` for the core's pipeline."""

import json
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import accumulate
from pathlib import Path
from typing import Any

import numpy as np
from safetensors.numpy import load_file

from cdp_allennlp.core.binarise import as_direction
from cdp_allennlp.core.calibration import Calibration
from cdp_allennlp.core.labelling import LabelSet
from cdp_allennlp.core.script import standard_script
from cdp_allennlp.core.segmentation import BoundaryScores
from cdp_allennlp.core.span_features import SpanFeatures
from cdp_allennlp.core.text import Span
from cdp_allennlp.core.tokens import FoldingTokeniser, Tokens
from cdp_allennlp.core.windows import Window, make_windows
from cdp_allennlp.runtime.encoder_files import read_tokenizer
from cdp_allennlp.runtime.sessions import open_session, usable_cores
from cdp_allennlp.runtime.span_classifier import SpanClassifier
from cdp_allennlp.runtime.tree_scores import NumpyTreeScores

BERT_GRAPH, TOKEN_GRAPH, EDU_GRAPH = "bert.onnx", "tokens.onnx", "edus.onnx"
SETTINGS, ARRAYS = "settings.json", "arrays.safetensors"

_TOKENS_A_CALL = 512
_PACKS_IN_MEMORY = 32


class OnnxNetwork:
    def __init__(self, built: Path, threads: int | None = None, gpu: bool = False) -> None:
        self._arguments = built, threads, gpu
        self._settings = settings = json.loads((built / SETTINGS).read_bytes())
        self.labels = LabelSet(map(tuple, settings["labels"]))
        self.direction = as_direction(settings["binarisation"])
        self.beam: int = settings["beam"]
        self.calibration: Calibration | None = settings["calibration"]
        self.arrays = load_file(built / ARRAYS)
        self._tokenise = FoldingTokeniser(read_tokenizer(built), settings["unknown_id"])
        self._threads = threads or usable_cores()
        self._bert = open_session(built / BERT_GRAPH, self._threads, gpu)
        self._token_heads = open_session(built / TOKEN_GRAPH, 1)
        self._edu_heads = open_session(built / EDU_GRAPH, self._threads)

    def __reduce__(self) -> tuple[Any, ...]:
        """Sessions cannot be pickled, so another process opens its own."""
        return type(self), self._arguments

    def read(self, texts: Sequence[str]) -> "OnnxReading":
        if self._settings["fold_script"]:
            texts = list(map(standard_script, texts))
        tokens = [self._tokenise(text) for text in texts]
        shape = [self._settings[key] for key in ("window", "start_id", "separator_id")]
        packs = list(_packs([window for text in tokens for window in make_windows(text, *shape)]))
        results: list[list[np.ndarray]] = []
        with ThreadPoolExecutor(self._threads) as pool:
            for start in range(0, len(packs), _PACKS_IN_MEMORY):
                group = packs[start : start + _PACKS_IN_MEMORY]
                results += pool.map(self._above_bert, group, list(map(self.encode, group)))
        vectors, emissions = (np.concatenate(part) for part in zip(*results, strict=True))
        return OnnxReading(self, texts, tokens, vectors, emissions)

    def encode(self, pack: Sequence[Window]) -> np.ndarray:
        """BERT's states, for all ids of the windows."""
        inputs = {
            "ids": np.concatenate([window.ids for window in pack], dtype=np.int64),
            "positions": np.concatenate([np.arange(len(w.ids), dtype=np.int64) for w in pack]),
            "lengths": _lengths([window.ids for window in pack]),
        }
        states: np.ndarray = self._bert.run(None, inputs)[0]
        return states

    def _above_bert(self, pack: Sequence[Window], states: np.ndarray) -> list[np.ndarray]:
        lengths = _lengths([window.ids for window in pack])
        starts = np.cumsum(lengths) - lengths
        owned = np.concatenate([np.add(w.positions, i) for w, i in zip(pack, starts, strict=True)])
        outputs = self._token_heads.run(None, {"states": states, "lengths": lengths})
        return [output[owned.astype(int)] for output in outputs]

    def score_edus(
        self, pooled: np.ndarray, texts: Sequence[str], edus: Sequence[Sequence[Span]]
    ) -> NumpyTreeScores:
        names, sizes = ["builder", "labeller"], list(map(len, edus))
        tables = self._edu_heads.run(names, {"pooled": pooled, "lengths": _lengths(edus)})
        features = SpanFeatures(texts, edus)
        builder, labeller = (
            SpanClassifier(self.arrays, name, table, sizes, features)
            for name, table in zip(names, tables, strict=True)
        )
        return NumpyTreeScores(sizes, builder, labeller, self.labels, self._settings["chart"])


class OnnxReading:
    """`vectors` and `emissions` have a row for each token of all the texts."""

    def __init__(
        self,
        network: OnnxNetwork,
        texts: Sequence[str],
        tokens: Sequence[Tokens],
        vectors: np.ndarray,
        emissions: np.ndarray,
    ) -> None:
        self._network = network
        self.texts = texts
        self._tokens = tokens
        edges = list(accumulate(map(len, tokens[:-1])))
        self._vectors, self._emissions = np.split(vectors, edges), np.split(emissions, edges)

    def boundary_scores(self, index: int) -> BoundaryScores:
        transitions = self._network.arrays["transitions"]
        return BoundaryScores(self._tokens[index], self._emissions[index], transitions)

    def vectors_at(self, index: int, offsets: Sequence[int]) -> np.ndarray:
        """The vector of the token at each of these characters of a text."""
        tokens = self._tokens[index]
        return self._vectors[index][[tokens.covering((at, at + 1))[0] for at in offsets]]

    def tree_scores(self, edus: Sequence[Sequence[Span]]) -> NumpyTreeScores:
        pooled = [
            _pool(vectors[slice(*tokens.covering(edu))])
            for vectors, tokens, spans in zip(self._vectors, self._tokens, edus, strict=True)
            for edu in spans
        ]
        return self._network.score_edus(np.stack(pooled), self.texts, edus)


def _pool(vectors: np.ndarray) -> np.ndarray:
    return np.concatenate([vectors[0], vectors[-1], vectors.sum(axis=0) / len(vectors)])


def _lengths(sequences: Sequence[Sequence[Any]]) -> np.ndarray:
    return np.array(list(map(len, sequences)), np.int64)


def _packs(windows: Sequence[Window]) -> Iterator[list[Window]]:
    """Runs of windows, from any texts, that fill a call. They are laid end to end, unpadded."""
    pack: list[Window] = []
    length = 0
    for window in windows:
        if pack and length + len(window.ids) > _TOKENS_A_CALL:
            yield pack
            pack, length = [], 0
        pack.append(window)
        length += len(window.ids)
    if pack:
        yield pack
