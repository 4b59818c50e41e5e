"""What the commands share: results go to the output, and all else to standard error."""

import argparse
import logging
import sys
from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from pathlib import Path

from tqdm import tqdm

from cdp_allennlp.core.errors import InputError
from cdp_allennlp.core.tree import Document
from cdp_allennlp.formats.failure import Failure
from cdp_allennlp.formats.files import check_encoding
from cdp_allennlp.formats.outputs import WRITERS
from cdp_allennlp.formats.terminal import printable


def complain(message: str, kind: str = "error") -> None:
    tqdm.write(f"cdp: {kind}: {printable(message)}", file=sys.stderr)


class WarningHandler(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.WARNING)

    def emit(self, record: logging.LogRecord) -> None:
        complain(record.getMessage(), "warning")


def positive(value: str) -> int:
    if not value.isdecimal() or int(value) < 1:
        raise argparse.ArgumentTypeError(f"expected a whole number of 1 or more, not {value!r}")
    return int(value)


def _encoding(name: str) -> str:
    try:
        return check_encoding(name)
    except InputError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def add_encoding_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--encoding",
        type=_encoding,
        metavar="E",
        help="of the input, such as gb18030 (default: UTF-8)",
    )


def add_output_arguments(parser: argparse.ArgumentParser, default_format: str | None) -> None:
    parser.add_argument(
        "--format",
        choices=WRITERS,
        default=default_format,
        required=not default_format,
        help=f"(default: {default_format})" if default_format else None,
    )
    parser.add_argument("--output", type=Path, metavar="PATH", help="(default: standard output)")


def check_output(output: Path | None, inputs: Sequence[Path]) -> None:
    """Called before any slow work, and before the output is opened."""
    if output is None or not output.exists():
        return
    if output.is_dir():
        raise InputError(f"{output} is a folder; give --output a file name")
    if any(file.exists() and output.samefile(file) for file in inputs):
        raise InputError(f"{output} is both input and output; name another output file")


def write_results(results: Iterable[Document | Failure], format: str, output: Path | None) -> int:
    """Write each result as it comes, and return the exit status."""
    writer = WRITERS[format]
    to_file = output is not None and str(output) != "-"
    if output and to_file:
        output.parent.mkdir(parents=True, exist_ok=True)
    written = failed = 0
    with (
        output.open("w", encoding="utf-8")
        if output and to_file
        else nullcontext(sys.stdout) as stream
    ):
        stream.write(writer.start)
        quiet = stream.isatty() or not sys.stderr.isatty()
        for result in tqdm(results, unit=" records", delay=2, leave=False, disable=quiet):
            if isinstance(result, Failure):
                complain(str(result))
                failed += 1
            stream.write(writer.between * bool(written) + writer.item(result))
            stream.flush()
            written += 1
        stream.write(writer.end)
    if failed and written > 1:
        complain(f"{failed} of {written} records failed")
    return 1 if failed else 0
