"""Reading any input, told by its suffix and content, as trees or as texts to parse."""

import io
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar, cast

from cdp_allennlp.core.errors import InputError
from cdp_allennlp.core.limits import DEFAULT_LIMITS, LimitError, Limits
from cdp_allennlp.core.parser import Request
from cdp_allennlp.core.tree import Document
from cdp_allennlp.formats import jsonl
from cdp_allennlp.formats.cdtb import read_cdtb, read_cdtb_csv
from cdp_allennlp.formats.dis import read_dis
from cdp_allennlp.formats.encodings import (
    SAMPLE_BYTES,
    decode,
    decode_treebank,
    detect,
    marked_encoding,
)
from cdp_allennlp.formats.failure import Failure
from cdp_allennlp.formats.files import find_files
from cdp_allennlp.formats.parquet import read_parquet
from cdp_allennlp.formats.rs3 import read_rs3
from cdp_allennlp.formats.splits import files_of_part, is_drawn_at_random, split_path

T = TypeVar("T")

STDIN = Path("-")
TREE_SUFFIXES = (".rs3", ".rs4", ".dis", ".xml", ".csv", ".json", ".jsonl", ".parquet")
TEXT_SUFFIXES = (".txt", ".md", *TREE_SUFFIXES)

_TREE_READERS: dict[str, Callable[[str, str | None], Iterable[Document | Failure]]] = {
    "rs3": lambda source, id: [read_rs3(source, id)],
    "dis": lambda source, id: [read_dis(source, id)],
    "cdtb": read_cdtb,
    "csv": read_cdtb_csv,
}
_BY_SUFFIX = {
    ".rs3": "rs3",
    ".rs4": "rs3",
    ".dis": "dis",
    ".csv": "csv",
    ".json": "json",
    ".jsonl": "jsonl",
    ".parquet": "parquet",
}
_PROLOGUE = r"\A\s*(?:<[?!][^>]*>\s*)*"
_BY_CONTENT = {
    "rs3": re.compile(_PROLOGUE + r"<rst\b"),
    "cdtb": re.compile(_PROLOGUE + r"<(?:DOC|P)\b"),
    "csv": re.compile(r'\A\s*"?p_id\b'),
    "dis": re.compile(r"\A\s*\(\s*Root\b"),
    "jsonl": re.compile(r'\A\s*\{\s*"|^\{.*"(?:text|edus)"\s*:', re.MULTILINE),
}
_FOREIGN = re.compile(
    rb"(?P<PDF>%PDF-\d)|(?P<zip>PK\x03\x04)|(?P<gzip>\x1f\x8b)|(?P<Office>\xd0\xcf\x11\xe0)"
)


def find_inputs(patterns: Iterable[str | Path], suffixes: tuple[str, ...]) -> list[Path]:
    return [file for pattern in patterns for file in _files_named(str(pattern), suffixes)]


def _files_named(pattern: str, suffixes: tuple[str, ...]) -> list[Path]:
    if Path(pattern) == STDIN:
        return [STDIN]
    if split_path(pattern)[1] is None or Path(pattern).exists():
        return find_files(pattern, suffixes)
    files = files_of_part(pattern, suffixes)
    if is_drawn_at_random(pattern, files):
        raise InputError(f"{pattern}: training draws that part at random; name files instead")
    return files


def read_trees(
    path: Path, encoding: str | None = None, limits: Limits = DEFAULT_LIMITS
) -> Iterator[Document | Failure]:
    """The trees in a file. What cannot be read gives a `Failure` in its place."""
    for item in read_items(path, encoding, jsonl.to_document, _not_a_tree, limits):
        try:
            if isinstance(item, Document):
                limits.check_tree(item)
        except LimitError as error:
            item = Failure(f"tree {item.id}: {error}", item.id, _name(path))
        yield item


def read_requests(
    path: Path, encoding: str | None = None, limits: Limits = DEFAULT_LIMITS
) -> Iterator[Request | Failure]:
    """The texts in a file. A plain file is one text; a treebank file gives its text alone."""

    def checked(request: Request) -> Request:
        limits.check_text(request.text)
        return request

    def from_text(text: str, id: str | None) -> Request:
        return checked(Request(text, None, id))

    for item in read_items(
        path, encoding, lambda x: checked(jsonl.to_request(x)), from_text, limits
    ):
        yield Request(item.text, None, item.id) if isinstance(item, Document) else item


def _not_a_tree(text: str, id: str | None) -> Document:
    raise InputError("not a file of trees: expected JSON, rs3, rs4, .dis or CDTB")


def read_items(
    path: Path,
    encoding: str | None,
    from_record: Callable[[dict[str, Any]], T],
    from_text: Callable[[str, str | None], T],
    limits: Limits = DEFAULT_LIMITS,
) -> Iterator[T | Document | Failure]:
    """JSON records go through `from_record`, and a plain text and its id through `from_text`."""
    name, id = _name(path), None if path == STDIN else document_id(path)
    try:
        with _open(path) as stream:
            for item in _read_stream(
                stream, path.suffix.lower(), id, encoding, from_record, from_text, limits
            ):
                yield replace(item, file=name) if isinstance(item, Failure) else item
    except (InputError, UnicodeError) as error:
        yield Failure(str(error), id, name)
    except OSError as error:
        yield Failure(error.strerror or str(error), id, name)


def _name(path: Path) -> str:
    return "standard input" if path == STDIN else str(path)


def _open(path: Path) -> AbstractContextManager[io.BufferedReader]:
    if path == STDIN:
        return nullcontext(cast(io.BufferedReader, sys.stdin.buffer))
    return io.BufferedReader(io.FileIO(path), SAMPLE_BYTES)


def _read_stream(
    stream: io.BufferedReader,
    suffix: str,
    id: str | None,
    encoding: str | None,
    from_record: Callable[[dict[str, Any]], T],
    from_text: Callable[[str, str | None], T],
    limits: Limits,
) -> Iterator[T | Document | Failure]:
    kind = _BY_SUFFIX.get(suffix)
    if kind == "parquet" or stream.peek().startswith(b"PAR1\x15"):
        yield from read_parquet(stream, from_record)
        return
    if found := _FOREIGN.match(stream.peek()):
        raise InputError(f"{found.lastgroup} files are not read; unpack it, or save it as text")
    head = stream.peek().decode(_line_codec(stream.peek(), encoding), "replace")
    kind = kind or _kind_of(head, suffix)
    # A list is read whole, whatever the suffix says.
    if kind == "jsonl" and not re.match(r"\s*\[\s*\{", head):
        yield from read_json_lines(stream, encoding, from_record, limits)
        return
    data = _read_whole(stream, limits)
    if kind in ("json", "jsonl"):
        source = data.decode(_line_codec(data, encoding), "surrogateescape")
        yield from jsonl.read_json(source, from_record)
    elif kind == "text":
        yield from_text(decode(data, encoding), id)
    else:
        yield from _TREE_READERS[kind](decode_treebank(data, encoding), id)


def _read_whole(stream: io.BufferedReader, limits: Limits) -> bytes:
    data = bytearray()
    while piece := stream.read(1 << 20):
        data += piece
        limits.check("max_bytes", len(data), "bytes")
    return bytes(data)


def read_json_lines(
    stream: io.BufferedReader,
    encoding: str | None,
    convert: Callable[[dict[str, Any]], T],
    limits: Limits = DEFAULT_LIMITS,
) -> Iterator[T | Failure]:
    """Read as they are needed. An undecodable byte costs only its own line."""
    text = io.TextIOWrapper(stream, _line_codec(stream.peek(), encoding), "surrogateescape")

    def lines() -> Iterator[str]:
        while line := text.readline(limits.max_bytes + 1):
            rest = line
            while rest and not rest.endswith("\n"):
                rest = text.readline(SAMPLE_BYTES)  # what is over the limit is never kept
            yield line

    yield from jsonl.read_lines(lines(), convert, limits)
    text.detach()


def _line_codec(head: bytes, encoding: str | None) -> str:
    """If in doubt UTF-8, and each line that is not will say so."""
    try:
        return marked_encoding(head) or encoding or detect(head)
    except InputError:
        return "utf-8"


def _kind_of(head: str, suffix: str) -> str:
    found = (kind for kind, pattern in _BY_CONTENT.items() if pattern.search(head))
    return next(found, "cdtb" if suffix == ".xml" else "text")


def document_id(path: Path) -> str:
    return path.stem.removesuffix(".out")  # RST-DT has wsj_0600.out.dis
