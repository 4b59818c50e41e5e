"""Writing a stream of results in a chosen format."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import BinaryIO, NamedTuple

from cdp_allennlp.core.diagram import draw_svg
from cdp_allennlp.core.display import printable
from cdp_allennlp.core.tree import Document
from cdp_allennlp.formats.cdtb_writer import CDTB_END, CDTB_START, write_paragraph
from cdp_allennlp.formats.dis_writer import write_dis
from cdp_allennlp.formats.failure import Failure
from cdp_allennlp.formats.hung_json import write_hung_json
from cdp_allennlp.formats.jsonl import dump_record
from cdp_allennlp.formats.page import page_end, page_section, page_start
from cdp_allennlp.formats.parquet import writing_parquet
from cdp_allennlp.formats.rs3_writer import write_rs3
from cdp_allennlp.formats.rsd import write_rsd
from cdp_allennlp.formats.terminal import draw_tree

Result = Document | Failure

ONE_A_FILE: dict[str, Callable[[Document], str]] = {
    "rs3": write_rs3,
    "dis": write_dis,
    "rsd": write_rsd,
    "svg": draw_svg,
}
FORMATS = ("tree", "json", "html", *ONE_A_FILE, "cdtb", "hung", "parquet")


class _Writer(NamedTuple):
    item: Callable[[Result, int], str]
    """Is also given the item's number, from 1."""
    start: str = ""
    end: str = ""


def _writer(format: str, columns: int | None) -> _Writer:
    def drawn(item: Result, number: int) -> str:
        if isinstance(item, Failure):
            return "\n" * (number > 1) + f"# error: {printable(str(item))}\n"
        return "\n" * (number > 1) + draw_tree(item, columns)

    def hung(item: Result, _: int) -> str:
        return write_hung_json(item) if isinstance(item, Document) else dump_record(item.to_json())

    match format:
        case "tree":
            return _Writer(drawn)
        case "json":
            return _Writer(lambda item, _: dump_record(item.to_json()))
        case "hung":
            return _Writer(hung)
        case "html":
            return _Writer(lambda item, _: page_section(item), page_start(), page_end())
        case "cdtb":
            return _Writer(
                lambda item, n: write_paragraph(item, n) if isinstance(item, Document) else "",
                CDTB_START,
                CDTB_END,
            )
    return _Writer(lambda item, _: ONE_A_FILE[format](item) if isinstance(item, Document) else "")


@contextmanager
def writing(format: str, stream: BinaryIO) -> Iterator[Callable[[Result], None]]:
    """A function that writes one result, or raises `InputError` if the format cannot hold it."""
    if format == "parquet":
        with writing_parquet(stream) as write_row:
            yield write_row
        return
    writer = _writer(format, shutil.get_terminal_size().columns if stream.isatty() else None)
    written = 0

    def write(item: Result) -> None:
        nonlocal written
        stream.write(writer.item(item, written + 1).encode())
        stream.flush()
        written += 1

    stream.write(writer.start.encode())
    yield write
    stream.write(writer.end.encode())
