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
from cdp_allennlp.core.parser import Request
from cdp_allennlp.core.tree import Document
from cdp_allennlp.formats import jsonl
from cdp_allennlp.formats.cdtb import read_cdtb, read_cdtb_csv
from cdp_allennlp.formats.dis import read_dis
from cdp_allennlp.formats.failure import Failure
from cdp_allennlp.formats.files import decode, decode_treebank, find_files, marked_encoding
from cdp_allennlp.formats.parquet import read_parquet
from cdp_allennlp.formats.rs3 import read_rs3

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
    "parquet": re.compile(r"\APAR1\x15"),
    "rs3": re.compile(_PROLOGUE + r"<rst\b"),
    "cdtb": re.compile(_PROLOGUE + r"<(?:DOC|P)\b"),
    "csv": re.compile(r'\A\s*"?p_id\b'),
    "dis": re.compile(r"\A\s*\(\s*Root\b"),
    "jsonl": re.compile(r'\A\s*\{\s*"|^\{.*"(?:text|edus)"\s*:', re.MULTILINE),
}


def find_inputs(patterns: Iterable[str | Path], suffixes: tuple[str, ...]) -> list[Path]:
    return [
        file
        for pattern in patterns
        for file in ([STDIN] if Path(pattern) == STDIN else find_files(pattern, suffixes))
    ]


def read_trees(path: Path, encoding: str | None = None) -> Iterator[Document | Failure]:
    """The trees in a file. What cannot be read gives a `Failure` in its place."""
    return read_items(path, encoding, jsonl.to_document, _not_a_tree)


def read_requests(path: Path, encoding: str | None = None) -> Iterator[Request | Failure]:
    """The texts in a file. A plain file is one text; a treebank file gives its text alone."""
    for item in read_items(
        path, encoding, jsonl.to_request, lambda text, id: Request(text, None, id)
    ):
        yield Request(item.text, None, item.id) if isinstance(item, Document) else item


def _not_a_tree(text: str, id: str | None) -> Document:
    raise InputError("not a file of trees: expected JSON, rs3, rs4, .dis or CDTB")


def read_items(
    path: Path,
    encoding: str | None,
    from_record: Callable[[dict[str, Any]], T],
    from_text: Callable[[str, str | None], T],
) -> Iterator[T | Document | Failure]:
    """JSON records go through `from_record`, and a plain text and its id through `from_text`."""
    name, id = ("standard input", None) if path == STDIN else (str(path), _document_id(path))
    try:
        with _open(path) as stream:
            for item in _read_stream(
                stream, path.suffix.lower(), id, encoding, from_record, from_text
            ):
                yield replace(item, file=name) if isinstance(item, Failure) else item
    except (InputError, UnicodeError) as error:
        yield Failure(str(error), id, name)
    except OSError as error:
        yield Failure(error.strerror or str(error), id, name)


def _open(path: Path) -> AbstractContextManager[io.BufferedReader]:
    if path == STDIN:
        return nullcontext(cast(io.BufferedReader, sys.stdin.buffer))
    return path.open("rb")


def _read_stream(
    stream: io.BufferedReader,
    suffix: str,
    id: str | None,
    encoding: str | None,
    from_record: Callable[[dict[str, Any]], T],
    from_text: Callable[[str, str | None], T],
) -> Iterator[T | Document | Failure]:
    head = stream.peek()
    codec = marked_encoding(head) or encoding or "utf-8"
    kind = _BY_SUFFIX.get(suffix) or _kind_of(head.decode(codec, "replace"), suffix)
    if kind == "jsonl" and re.match(r"\s*\[\s*\{", head.decode(codec, "replace")):
        kind = "json"  # a list, whatever the suffix says
    if kind == "jsonl":
        yield from read_json_lines(stream, encoding, from_record)
    elif kind == "json":
        yield from jsonl.read_json(stream.read().decode(codec, "surrogateescape"), from_record)
    elif kind == "parquet":
        yield from read_parquet(stream, from_record)
    elif kind == "text":
        yield from_text(decode(stream.read(), encoding), id)
    else:
        yield from _TREE_READERS[kind](decode_treebank(stream.read(), encoding), id)


def read_json_lines(
    stream: io.BufferedReader, encoding: str | None, convert: Callable[[dict[str, Any]], T]
) -> Iterator[T | Failure]:
    """Read as they are needed. An undecodable byte costs only its own line."""
    lines = io.TextIOWrapper(
        stream, marked_encoding(stream.peek()) or encoding or "utf-8", "surrogateescape"
    )
    yield from jsonl.read_lines(lines, convert)
    lines.detach()


def _kind_of(head: str, suffix: str) -> str:
    found = (kind for kind, pattern in _BY_CONTENT.items() if pattern.search(head))
    return next(found, "cdtb" if suffix == ".xml" else "text")


def _document_id(path: Path) -> str:
    return path.stem.removesuffix(".out")  # RST-DT has wsj_0600.out.dis
