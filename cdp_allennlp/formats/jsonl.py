"""JSON lines: texts to parse, and trees. docs/formats.md describes the records."""

import json
import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, TypeVar

from cdp_allennlp.core.errors import InputError
from cdp_allennlp.core.limits import Limits
from cdp_allennlp.core.parser import Request
from cdp_allennlp.core.text import Span
from cdp_allennlp.core.tree import FORMAT_VERSION, Document, Node
from cdp_allennlp.formats.failure import Failure

T = TypeVar("T")

_UNDECODED_BYTE = re.compile("[\udc80-\udcff]")
# Characters that cannot be encoded, that a terminal obeys, or that some readers end a line at.
_KEPT_ESCAPED = re.compile("[\x7f-\x9f\u2028\u2029\ud800-\udfff]")


def dump_record(record: Any) -> str:
    line = json.dumps(record, ensure_ascii=False)
    return _KEPT_ESCAPED.sub(lambda match: f"\\u{ord(match[0]):04x}", line) + "\n"


def load_json(line: str) -> Any:
    """`line` may hold undecodable bytes as `surrogateescape` leaves them."""
    if byte := _UNDECODED_BYTE.search(line):
        raise InputError(
            f"undecodable byte at column {byte.start() + 1}; check the file's encoding (--encoding)"
        )
    try:
        return json.loads(line.lstrip("\ufeff"), parse_float=_finite, parse_constant=_finite)
    except json.JSONDecodeError as error:
        raise InputError(
            f"not JSON: {error.msg.removesuffix(' at')} at column {error.pos + 1}"
        ) from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"not usable JSON: {error}") from None


def _finite(number: str) -> float:
    if not math.isfinite(float(number)):
        raise ValueError(f"{number} is not a finite number")
    return float(number)


def as_object(value: Any) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise InputError('expected a JSON object, such as {"text": "..."}')
    return value


def convert_record(record: Any, convert: Callable[[dict[str, Any]], T], place: str) -> T | Failure:
    known: dict[str, Any] = {}
    try:
        return convert(known := as_object(record))
    except InputError as error:
        return Failure(f"{place}: {error}" if place else str(error), known.get("id"))


def read_lines(
    lines: Iterable[str], convert: Callable[[dict[str, Any]], T], limits: Limits | None = None
) -> Iterator[T | Failure]:
    """One item for each line that is not blank."""
    for number, line in enumerate(lines, 1):
        if not line.lstrip("\ufeff").strip():
            continue
        try:
            if limits:
                limits.check("max_bytes", len(line.encode(errors="replace")), "bytes")
            record = load_json(line.rstrip("\r\n"))
        except InputError as error:
            yield Failure(f"line {number}: {error}")
        else:
            yield convert_record(record, convert, f"line {number}")


def read_json(text: str, convert: Callable[[dict[str, Any]], T]) -> Iterator[T | Failure]:
    """A `.json` file: one object, a list of them, or JSON lines after all."""
    try:
        value = load_json(text)
    except InputError:
        yield from read_lines(re.split("\r\n?|\n", text), convert)
        return
    for number, record in enumerate(value if isinstance(value, list) else [value], 1):
        yield convert_record(record, convert, f"record {number}")


def to_request(record: Mapping[str, Any]) -> Request:
    edus = record.get("edus")
    # A record that this package wrote can be fed back, to parse its EDUs.
    if isinstance(edus, list) and all(isinstance(edu, dict) and "text" in edu for edu in edus):
        edus = [edu["text"] for edu in edus]
    return Request.of(record.get("text"), edus, record.get("id"))


def to_document(record: Mapping[str, Any]) -> Document:
    if "error" in record:
        raise InputError(f"an error record: {record['error']}")
    if record.get("format", FORMAT_VERSION) != FORMAT_VERSION:
        raise InputError(
            f"format {record['format']!r} is not known to this release, which reads format "
            f"{FORMAT_VERSION}; upgrade cdp_allennlp"
        )
    edus = _field(record, "edus", list)
    document = Document.build(
        _field(record, "text", str),
        [(_field(edu, "start", int), _field(edu, "end", int)) for edu in edus],
        [_to_node(node) for node in _field(record, "nodes", list)],
        record.get("id"),
    )
    for number, (given, edu) in enumerate(zip(edus, document.edus, strict=True), 1):
        if given.get("text", edu.text) != edu.text:
            raise InputError(f"EDU {number} is not the text at [{edu.start}, {edu.end})")
    return document


def _to_node(record: Any) -> Node:
    node = Node(
        tuple(map(_to_span, _field(record, "children", list))),
        _field(record, "nuclearity", str),
        _field(record, "relation", str),
        None if record.get("confidence") is None else _field(record, "confidence", float, int),
    )
    if "edus" in record and _to_span(record["edus"]) != node.edus:
        raise InputError(f"the node over EDUs {record['edus']} has children over {list(node.edus)}")
    return node


def _to_span(value: Any) -> Span:
    if not isinstance(value, list) or [type(number) for number in value] != [int, int]:
        raise InputError(f"a range of EDUs is two whole numbers, not {value!r}")
    return value[0], value[1]


def _field(record: Any, key: str, *kinds: type) -> Any:
    if not isinstance(record, dict) or key not in record:
        raise InputError(f'not a tree: "{key}" is missing')
    if type(record[key]) not in kinds:
        raise InputError(f'"{key}" must be {kinds[0].__name__}, not {type(record[key]).__name__}')
    return record[key]
