"""Finding how far an interrupted run got, from the JSON lines that it wrote."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from cdp_allennlp.core.errors import InputError
from cdp_allennlp.formats.jsonl import load_json

T = TypeVar("T")

_OPENING = b'{"format"'


class Progress(NamedTuple):
    records: int = 0
    failures: int = 0
    size: int = 0
    """In bytes, without a last line that was cut short."""


def skip_finished(
    output: Path, inputs: Iterator[T], belongs: Callable[[dict[str, Any], T], bool]
) -> Progress:
    """Take from `inputs` those that have their record. A file from any other run is refused."""
    records = failures = size = 0
    with output.open("rb") as file:
        for line in file:
            # After a power cut, a file may end in zeros.
            if not line.endswith(b"\n") and _OPENING.startswith(
                line.rstrip(b"\0")[: len(_OPENING)]
            ):
                break
            try:
                record = load_json(line.decode("utf-8", "surrogateescape"))
                ours = line.endswith(b"\n") and belongs(record, next(inputs))
            except (InputError, KeyError, TypeError, AttributeError, StopIteration):
                ours = False
            if not ours:
                raise InputError(
                    f"{output}: line {records + 1} is not from this input and these settings, so "
                    "the run cannot be resumed; name another output file, or delete this one"
                )
            records, failures, size = records + 1, failures + ("error" in record), size + len(line)
    return Progress(records, failures, size)
