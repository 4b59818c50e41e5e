"""`allennlp predict`: JSON lines of text in, JSON lines of trees out."""

from collections.abc import Sequence

from allennlp.common.util import JsonDict
from allennlp.data import DatasetReader, Instance
from allennlp.models import Model
from allennlp.predictors import Predictor
from overrides import overrides

from cdp_allennlp.core.limits import Limits
from cdp_allennlp.core.parser import Parser, Request
from cdp_allennlp.dataset_readers.document_field import content
from cdp_allennlp.formats import jsonl
from cdp_allennlp.formats.streaming import parse_stream
from cdp_allennlp.models.storage import as_parsing_model
from cdp_allennlp.predictors.records import RecordPredictor


@Predictor.register("cdp_parser")
class ParserPredictor(RecordPredictor[Request]):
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
        return self.answer([Request.of(text, edus)])[0]

    @overrides(check_signature=False)
    def from_record(self, record: JsonDict) -> Request:
        return jsonl.to_request(record)

    @overrides(check_signature=False)
    def from_instance(self, instance: Instance) -> Request:
        document = content(instance, "documents")
        return Request(document.text, None, document.id)

    @overrides(check_signature=False)
    def answer(self, questions: Sequence[Request]) -> list[JsonDict]:
        return [x.to_json() for x in parse_stream(self._parser, questions, self._segment_only)]
