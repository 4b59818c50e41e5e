"""Parquet, with the keys of the JSON records as columns. pyarrow is optional, so imported late."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from typing import Any, BinaryIO, TypeVar

from cdp_allennlp.core.errors import InputError
from cdp_allennlp.core.tree import Document
from cdp_allennlp.formats.failure import Failure
from cdp_allennlp.formats.jsonl import convert_record

T = TypeVar("T")

_ROWS_A_READ = 256
_CHARACTERS_A_GROUP = 1_000_000


def require_parquet() -> None:
    if not find_spec("pyarrow"):
        raise InputError("Parquet needs pyarrow: pip install pyarrow")


def read_parquet(stream: BinaryIO, convert: Callable[[dict[str, Any]], T]) -> Iterator[T | Failure]:
    require_parquet()
    import pyarrow.parquet

    try:
        file = pyarrow.parquet.ParquetFile(stream, buffer_size=1 << 20, pre_buffer=False)
        known = _schema().names
        columns = [name for name in file.schema_arrow.names if name in known]
        if not {"text", "edus"} & set(columns):
            raise InputError(f'no column "text" or "edus" among {file.schema_arrow.names}')
        groups = file.iter_batches(_ROWS_A_READ, columns=columns)
        for number, row in enumerate((row for group in groups for row in group.to_pylist()), 1):
            record = {key: value for key, value in row.items() if value is not None}
            if not isinstance(record.get("id"), str | int | None):
                record["id"] = str(record["id"])
            yield convert_record(record, convert, f"row {number}")
    except pyarrow.ArrowException as error:
        raise InputError(f"not readable as Parquet ({error})") from None


@contextmanager
def writing_parquet(stream: BinaryIO) -> Iterator[Callable[[Document | Failure], None]]:
    import pyarrow.parquet

    rows: list[dict[str, Any]] = []
    characters = 0

    def flush() -> None:
        nonlocal characters
        if rows:
            writer.write_table(pyarrow.Table.from_pylist(rows, writer.schema))
        rows.clear()
        characters = 0

    def write(item: Document | Failure) -> None:
        nonlocal characters
        row = _row(item)
        rows.append(row)
        characters += 100 + len(row.get("text", ""))
        if characters >= _CHARACTERS_A_GROUP:
            flush()

    with pyarrow.parquet.ParquetWriter(stream, _schema()) as writer:
        yield write
        flush()


def _row(item: Document | Failure) -> dict[str, Any]:
    row = item.to_json()
    if not isinstance(row["id"], str | None):
        row["id"] = json.dumps(row["id"], ensure_ascii=False)  # a column has one type
    for key in ("id", "error"):
        if row.get(key):
            row[key] = row[key].encode(errors="backslashreplace").decode()
    try:
        json.dumps(row, ensure_ascii=False).encode()
    except UnicodeEncodeError:
        raise InputError("Parquet cannot hold half of a surrogate pair; choose json") from None
    return row


def _schema() -> Any:
    import pyarrow as pa

    number, string = pa.int64(), pa.string()
    edu = {"start": number, "end": number, "text": string}
    node = {"edus": pa.list_(number), "children": pa.list_(pa.list_(number))}
    node |= {"nuclearity": string, "relation": string, "confidence": pa.float64()}
    tree = {"edus": pa.list_(pa.struct(edu)), "nodes": pa.list_(pa.struct(node))}
    return pa.schema({"format": number, "id": string, "text": string, **tree, "error": string})
