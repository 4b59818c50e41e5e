"""Writing an ONNX graph, with its weights in a file beside it."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

FUSED = "com.microsoft"
"""The domain of ONNX Runtime's own operators."""

_OPSETS = [helper.make_opsetid("", 20), helper.make_opsetid(FUSED, 1)]
_IR_VERSION = 9
_INLINE_BYTES = 1024
_ALIGNMENT = 4096
# Without VNNI, x86 adds two products in 16 bits, which 8-bit weights would overflow.
_LARGEST_WEIGHT = 64

Value = str | np.ndarray
"""The name of a value in the graph, or a constant."""


class Graph:
    """All values are packed: one row a token or EDU, for all sequences, with no padding. No row
    depends on what else is in the batch, so neither does a parse."""

    def __init__(self, path: Path, weights: BinaryIO) -> None:
        self._path = path
        self._weights = weights
        self._names = map("v{}".format, count())
        self._inputs: list[onnx.ValueInfoProto] = []
        self._outputs: list[onnx.ValueInfoProto] = []
        self._constants: list[TensorProto] = []
        self._nodes: list[onnx.NodeProto] = []

    def integers(self, name: str) -> str:
        self._inputs.append(helper.make_tensor_value_info(name, TensorProto.INT64, [None]))
        return name

    def rows(self, name: str) -> str:
        self._inputs.append(_rows(name))
        return name

    def output(self, name: str, value: str) -> None:
        self._nodes.append(helper.make_node("Identity", [value], [name]))
        self._outputs.append(_rows(name))

    def op(self, kind: str, *inputs: Value, domain: str = "", **attributes: Any) -> str:
        names = [x if isinstance(x, str) else self._constant(x) for x in inputs]
        result = next(self._names)
        self._nodes.append(helper.make_node(kind, names, [result], domain=domain, **attributes))
        return result

    def reshape(self, value: str, *shape: int) -> str:
        return self.op("Reshape", value, np.array(shape, np.int64))

    def linear(self, value: str, weight: np.ndarray, bias: np.ndarray | None = None) -> str:
        """`weight` is (outputs, inputs), as torch has it."""
        product = self.op("MatMul", value, weight.T)
        return product if bias is None else self.op("Add", product, bias)

    def int8_linear(self, value: str, *weights: np.ndarray) -> list[str]:
        """The product of `value` with each of `weights`. Every row has a scale of its own:
        ONNX Runtime's dynamic quantisation has one for the batch, which is less exact too."""
        largest = self.op("ReduceMax", self.op("Abs", value), np.array([1], np.int64))
        step = self.op("Mul", self.op("Max", largest, _scalar(1e-6)), _scalar(1 / 127))
        zero = np.array(128, np.uint8)
        codes = self.op("QuantizeLinear", self.op("Div", value, step), _scalar(1), zero)
        products = []
        for weight in weights:
            steps = np.maximum(np.abs(weight).max(axis=1), 1e-9) / _LARGEST_WEIGHT
            rounded = np.rint(weight.T / steps).astype(np.int8)
            product = self.op(
                "MatMulIntegerToFloat", codes, rounded, _scalar(1), steps, zero, domain=FUSED
            )
            products.append(self.op("Mul", product, step))
        return products

    def each_sequence(self, lengths: str, body: Callable[..., str], *values: str) -> str:
        """Apply `body` to the rows of one sequence at a time, and pack the results again."""
        sequences = [self.op("SplitToSequence", value, lengths) for value in values]
        outer, self._nodes = self._nodes, []
        parts = [next(self._names) for _ in values]
        result = body(*parts)
        inner = helper.make_graph(self._nodes, result, list(map(_rows, parts)), [_rows(result)])
        self._nodes = outer
        return self.op("ConcatFromSequence", self.op("SequenceMap", *sequences, body=inner), axis=0)

    def _constant(self, array: np.ndarray) -> str:
        name = next(self._names)
        if array.nbytes <= _INLINE_BYTES:
            self._constants.append(numpy_helper.from_array(array, name))
            return name
        # Written at once, so that a build never holds all weights in memory.
        self._weights.write(bytes(-self._weights.tell() % _ALIGNMENT))
        place: Mapping[str, Any] = {
            "location": Path(self._weights.name).name,
            "offset": self._weights.tell(),
            "length": array.nbytes,
        }
        self._weights.write(array.tobytes())
        self._constants.append(
            TensorProto(
                name=name,
                data_type=helper.np_dtype_to_tensor_dtype(array.dtype),
                dims=array.shape,
                data_location=TensorProto.EXTERNAL,
                external_data=[{"key": key, "value": str(x)} for key, x in place.items()],
            )
        )
        return name

    def save(self) -> None:
        graph = helper.make_graph(
            self._nodes, self._path.stem, self._inputs, self._outputs, self._constants
        )
        model = helper.make_model(graph, opset_imports=_OPSETS, ir_version=_IR_VERSION)
        self._path.write_bytes(model.SerializeToString())


@contextmanager
def writing_graph(path: Path) -> Iterator[Graph]:
    with path.with_suffix(".weights").open("wb") as weights:
        graph = Graph(path, weights)
        yield graph
        graph.save()


def _rows(name: str) -> onnx.ValueInfoProto:
    return helper.make_tensor_value_info(name, TensorProto.FLOAT, [None, None])


def _scalar(number: float) -> np.ndarray:
    return np.array(number, np.float32)
