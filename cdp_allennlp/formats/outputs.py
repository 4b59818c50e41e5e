"""Writing a stream of results in a chosen format."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import BinaryIO, NamedTuple

from cdp_allennlp.core.tree import Document
from cdp_allennlp.formats.failure import Failure
from cdp_allennlp.formats.jsonl import dump_record
from cdp_allennlp.formats.page import PAGE_END, PAGE_START, page_section
from cdp_allennlp.formats.parquet import writing_parquet
from cdp_allennlp.formats.terminal import draw_tree, printable


class Writer(NamedTuple):
    item: Callable[[Document | Failure], str]
    start: str = ""
    between: str = ""
    end: str = ""


def _draw(item: Document | Failure) -> str:
    return draw_tree(item) if isinstance(item, Document) else f"# error: {printable(str(item))}\n"


WRITERS = {
    "tree": Writer(_draw, between="\n"),
    "json": Writer(lambda item: dump_record(item.to_json())),
    "html": Writer(page_section, start=PAGE_START, end=PAGE_END),
}
FORMATS = (*WRITERS, "parquet")


@contextmanager
def writing(format: str, stream: BinaryIO) -> Iterator[Callable[[Document | Failure], None]]:
    """A function that writes one result, or raises `InputError` if the format cannot hold it."""
    if format == "parquet":
        with writing_parquet(stream) as write_row:
            yield write_row
        return
    writer, separator = WRITERS[format], ""

    def write(item: Document | Failure) -> None:
        nonlocal separator
        stream.write((separator + writer.item(item)).encode())
        stream.flush()
        separator = writer.between

    stream.write(writer.start.encode())
    yield write
    stream.write(writer.end.encode())
