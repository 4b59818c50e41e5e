"""Writing a stream of results in a chosen format."""

from collections.abc import Callable
from typing import NamedTuple

from cdp_allennlp.core.tree import Document
from cdp_allennlp.formats.failure import Failure
from cdp_allennlp.formats.jsonl import dump_record
from cdp_allennlp.formats.page import PAGE_END, PAGE_START, page_section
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
