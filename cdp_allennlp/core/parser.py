"""The parser that users hold."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from cdp_allennlp.core.calibration import GIVEN_EDUS, RAW_TEXT, calibrated
from cdp_allennlp.core.errors import InputError
from cdp_allennlp.core.layout import check_lines, with_true_lines
from cdp_allennlp.core.limits import DEFAULT_LIMITS, Limits
from cdp_allennlp.core.pipeline import Network, Reading, find_edus, label_trees
from cdp_allennlp.core.text import Span, join_edus, locate, visible
from cdp_allennlp.core.tree import Document

BATCH_CHARACTERS = 8000
BATCH_TEXTS = 64


@dataclass(frozen=True)
class Request:
    """A text to parse, with the character spans of its EDUs if the user has them."""

    text: str
    edus: Sequence[Span] | None = None
    id: Any = None

    @classmethod
    def of(
        cls, text: str | None = None, edus: Sequence[str] | None = None, id: Any = None
    ) -> "Request":
        """Check a user's text and EDUs. Either may be missing, but not both."""
        if text is not None and not isinstance(text, str):
            raise InputError(f'"text" must be a string, not {type(text).__name__}')
        if edus is None:
            if text is None:
                raise InputError('there is neither "text" nor "edus"')
            return cls(text, None, id)
        if not isinstance(edus, list | tuple) or not all(isinstance(edu, str) for edu in edus):
            raise InputError('"edus" must be a list of strings')
        text = join_edus(edus) if text is None else text
        return cls(text, locate(text, edus), id)


class Parser:
    """Turns text into discourse trees. Get one from `cdp_allennlp.load`."""

    def __init__(
        self,
        network: Network,
        beam: int | None = 1,
        lines: str = "auto",
        limits: Limits = DEFAULT_LIMITS,
    ) -> None:
        """With `beam=None`, the width is the network's own."""
        beam = network.beam if beam is None else beam
        if beam < 1:
            raise InputError(f"the beam width must be 1 or more, not {beam}")
        self.network = network
        self.beam = beam
        self.lines = check_lines(lines)
        self.limits = limits

    def parse(
        self, text: str | None = None, edus: Sequence[str] | None = None, id: Any = None
    ) -> Document:
        """Parse one text. `edus` is your own segmentation of it, white space aside."""
        return self.parse_batch([Request.of(text, edus, id)])[0]

    def segment(self, text: str) -> Document:
        """A document with EDUs and no nodes."""
        return self.parse_batch([Request.of(text)], segment_only=True)[0]

    def parse_many(self, texts: Iterable[str | Request]) -> list[Document]:
        """Parse texts in batches, which is faster than one by one."""
        if isinstance(texts, str):
            raise InputError("parse_many takes a list of texts; use parse for one")
        requests = (text if isinstance(text, Request) else Request.of(text) for text in texts)
        return [document for batch in batches(requests) for document in self.parse_batch(batch)]

    def parse_batch(
        self, requests: Sequence[Request], segment_only: bool = False
    ) -> list[Document]:
        """Parse texts with one call of the encoder."""
        for request in requests:
            self.limits.check_text(request.text)
        filled = [request for request in requests if visible(request.text)]
        texts = [with_true_lines(request.text, self.lines) for request in filled]
        parsed = iter(
            self.parse_reading(self.network.read(texts), filled, segment_only) if filled else ()
        )
        return [next(parsed) if visible(r.text) else Document(r.text, id=r.id) for r in requests]

    def parse_reading(
        self, reading: Reading, requests: Sequence[Request], segment_only: bool = False
    ) -> list[Document]:
        """Parse texts that the network has already read."""
        edus = [request.edus or find_edus(reading, index) for index, request in enumerate(requests)]
        documents = [
            Document.build(request.text, spans, id=request.id)
            for request, spans in zip(requests, edus, strict=True)
        ]
        if segment_only:
            return documents
        scores = reading.tree_scores(edus)
        shapes = scores.build(self.beam)
        trees = label_trees(self.network.labels, self.network.direction, scores, shapes)
        if weights := self.network.calibration:
            trees = [
                calibrated(nodes, weights[GIVEN_EDUS if request.edus else RAW_TEXT])
                for nodes, request in zip(trees, requests, strict=True)
            ]
        return [doc.with_nodes(nodes) for doc, nodes in zip(documents, trees, strict=True)]


def batches(items: Iterable[Any]) -> Iterator[list[Any]]:
    """Group a stream by the amount of text in its requests. Other items just keep their place."""
    batch: list[Any] = []
    characters = 0
    for item in items:
        batch.append(item)
        characters += len(item.text) if isinstance(item, Request) else 0
        if characters >= BATCH_CHARACTERS or len(batch) >= BATCH_TEXTS:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch
