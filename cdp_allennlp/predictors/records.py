"""What every predictor does alike: JSON lines in and out, where a bad one costs only itself."""

import io
import sys
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Generic, TypeVar

from allennlp.common.file_utils import open_compressed
from allennlp.common.util import JsonDict
from allennlp.data import Instance
from allennlp.predictors import Predictor
from overrides import overrides

from cdp_allennlp.core.errors import InputError
from cdp_allennlp.formats import jsonl
from cdp_allennlp.formats.failure import Failure
from cdp_allennlp.formats.inputs import read_json_lines

T = TypeVar("T")


class _BadLine(dict[str, Any]):
    """An error record on its way through AllenNLP, which passes on dictionaries only."""

    def __init__(self, failure: Failure) -> None:
        super().__init__(failure.to_json())
        self.failure = failure


class RecordPredictor(Predictor, Generic[T], ABC):
    @abstractmethod
    def from_record(self, record: JsonDict) -> T:
        """Raises `InputError` for one that cannot be used."""

    @abstractmethod
    def from_instance(self, instance: Instance) -> T: ...

    @abstractmethod
    def answer(self, questions: Sequence[T]) -> list[JsonDict]: ...

    @overrides
    def predict_json(self, inputs: JsonDict) -> JsonDict:
        return self.predict_batch_json([inputs])[0]

    @overrides(check_signature=False)
    def predict_batch_json(self, inputs: list[JsonDict]) -> list[JsonDict]:
        items = [
            x.failure if isinstance(x, _BadLine) else jsonl.convert_record(x, self.from_record, "")
            for x in inputs
        ]
        answers = iter(self.answer([item for item in items if not isinstance(item, Failure)]))
        return [item.to_json() if isinstance(item, Failure) else next(answers) for item in items]

    @overrides
    def predict_instance(self, instance: Instance) -> JsonDict:
        return self.predict_batch_instance([instance])[0]

    @overrides(check_signature=False)
    def predict_batch_instance(self, instances: list[Instance]) -> list[JsonDict]:
        return self.answer(list(map(self.from_instance, instances)))

    @overrides
    def load_line(self, line: str) -> JsonDict:
        try:
            record: JsonDict = jsonl.load_json(line)
        except InputError as error:
            return _BadLine(Failure(str(error)))
        return record

    @overrides
    def dump_line(self, outputs: JsonDict) -> str:
        return jsonl.dump_record(outputs)

    def read_file(self, name: str) -> Iterator[JsonDict]:
        """The records of the input file, checked while their line numbers are known."""
        if name != "-" and "://" not in name and not Path(name).exists():
            raise InputError(f"{name}: no such file; check the path")
        if Path(name).is_dir():
            raise InputError(f"{name} is a folder; name a file of JSON lines")
        source: Any = sys.stdin.buffer if name == "-" else open_compressed(name, "rb", None)
        with io.BufferedReader(source) as stream:
            for item in read_json_lines(stream, None, self._checked):
                if isinstance(item, Failure):
                    item = _BadLine(replace(item, file="standard input" if name == "-" else name))
                yield item

    def _checked(self, record: JsonDict) -> JsonDict:
        self.from_record(record)
        return record
