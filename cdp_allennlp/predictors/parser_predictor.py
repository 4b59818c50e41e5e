"""`allennlp predict`: JSON lines of text in, JSON lines of trees out."""

import io
import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from allennlp.common.file_utils import open_compressed
from allennlp.common.util import JsonDict
from allennlp.data import DatasetReader, Instance
from allennlp.models import Model
from allennlp.predictors import Predictor
from overrides import overrides

from cdp_allennlp.core.errors import InputError
from cdp_allennlp.core.limits import Limits
from cdp_allennlp.core.parser import Parser, Request
from cdp_allennlp.formats import jsonl
from cdp_allennlp.formats.failure import Failure
from cdp_allennlp.formats.inputs import read_json_lines
from cdp_allennlp.formats.streaming import parse_stream
from cdp_allennlp.models.storage import as_parsing_model


class _BadLine(dict[str, Any]):
    """An error record on its way through AllenNLP, which passes on dictionaries only."""

    def __init__(self, failure: Failure) -> None:
        super().__init__(failure.to_json())
        self.failure = failure


@Predictor.register("cdp_parser")
class ParserPredictor(Predictor):
    """Segments (unless `edus` are given), builds, labels and restores multiway nodes.

    A bad record gives an error record, and the rest of its batch is parsed.
    """

    def __init__(
        self,
        model: Model,
        dataset_reader: DatasetReader,
        frozen: bool = True,
        beam: int | None = None,
        segment_only: bool = False,
        lines: str = "auto",
        max_characters: int = Limits.max_characters,
    ) -> None:
        super().__init__(model, dataset_reader, frozen)
        network = as_parsing_model(model, "the model")
        self._parser = Parser(network, beam, lines, Limits(max_characters))
        self._segment_only = segment_only

    def predict(self, text: str | None = None, edus: Sequence[str] | None = None) -> JsonDict:
        return self._parse([Request.of(text, edus)])[0]

    @overrides
    def predict_json(self, inputs: JsonDict) -> JsonDict:
        return self.predict_batch_json([inputs])[0]

    @overrides(check_signature=False)
    def predict_batch_json(self, inputs: list[JsonDict]) -> list[JsonDict]:
        return self._parse([_to_request(record) for record in inputs])

    @overrides
    def predict_instance(self, instance: Instance) -> JsonDict:
        return self.predict_batch_instance([instance])[0]

    @overrides(check_signature=False)
    def predict_batch_instance(self, instances: list[Instance]) -> list[JsonDict]:
        documents = [instance["documents"].as_tensor({}) for instance in instances]
        return self._parse([Request(document.text, None, document.id) for document in documents])

    def _parse(self, items: list[Request | Failure]) -> list[JsonDict]:
        return [
            result.to_json() for result in parse_stream(self._parser, items, self._segment_only)
        ]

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
            for item in read_json_lines(stream, None, _checked):
                if isinstance(item, Failure):
                    item = _BadLine(replace(item, file="standard input" if name == "-" else name))
                yield item


def _checked(record: JsonDict) -> JsonDict:
    jsonl.to_request(record)
    return record


def _to_request(record: Any) -> Request | Failure:
    if isinstance(record, _BadLine):
        return record.failure
    return jsonl.convert_record(record, jsonl.to_request, "")
