"""Parsing a stream in which some records could not be read."""

from collections.abc import Iterable, Iterator

from cdp_allennlp.core.limits import LimitError
from cdp_allennlp.core.parser import Parser, Request, batches
from cdp_allennlp.core.tree import Document
from cdp_allennlp.formats.failure import Failure


def parse_stream(
    parser: Parser, items: Iterable[Request | Failure], segment_only: bool = False
) -> Iterator[Document | Failure]:
    """One result for each item, in order."""
    for batch in batches(_within_limits(parser, item) for item in items):
        requests = [item for item in batch if isinstance(item, Request)]
        documents = iter(parser.parse_batch(requests, segment_only))
        for item in batch:
            yield next(documents) if isinstance(item, Request) else item


def _within_limits(parser: Parser, item: Request | Failure) -> Request | Failure:
    try:
        if isinstance(item, Request):
            parser.limits.check_text(item.text)
    except LimitError as error:
        return Failure(str(error), item.id)
    return item
