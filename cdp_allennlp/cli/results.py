"""Writing results as they come, to standard output or to a file."""

import argparse
import sys
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import BinaryIO

from tqdm import tqdm

from cdp_allennlp.cli.streams import complain
from cdp_allennlp.core.errors import InputError
from cdp_allennlp.core.tree import Document
from cdp_allennlp.formats.atomic import drafting
from cdp_allennlp.formats.failure import Failure
from cdp_allennlp.formats.outputs import FORMATS, writing
from cdp_allennlp.formats.parquet import require_parquet
from cdp_allennlp.formats.resuming import Progress

Result = Document | Failure


def add_output_arguments(parser: argparse.ArgumentParser, default_format: str | None) -> None:
    parser.add_argument(
        "--format",
        choices=FORMATS,
        default=default_format,
        required=not default_format,
        help=f"(default: {default_format})" if default_format else None,
    )
    parser.add_argument("--output", type=_output, metavar="PATH", help="(default: standard output)")


def _output(name: str) -> Path | None:
    return None if name == "-" else Path(name).expanduser()


def check_output(output: Path | None, inputs: Sequence[Path], format: str = "json") -> None:
    """Called before any slow work, and before the output is opened."""
    if format == "parquet":
        require_parquet()
        if output is None and sys.stdout.isatty():
            raise InputError("Parquet is not text; name a file with --output")
    if output is None or not output.exists():
        return
    if output.is_dir():
        raise InputError(f"{output} is a folder; give --output a file name")
    if any(file.exists() and output.samefile(file) for file in inputs):
        raise InputError(f"{output} is both input and output; name another output file")


def shows_progress(output: Path | None) -> bool:
    return sys.stderr.isatty() and (output is not None or not sys.stdout.isatty())


def write_results(results: Iterable[Result], format: str, output: Path | None) -> int:
    """Returns the exit status."""
    with ExitStack() as stack:
        draft = output and stack.enter_context(drafting(output))
        return write_draft(results, format, draft)


def write_draft(
    results: Iterable[Result],
    format: str,
    draft: Path | None,
    before: Progress | None = None,
    total: int | None = None,
) -> int:
    """As `write_results`, straight into `draft`, after the records that it had `before`."""
    written, failed, size = before or Progress()
    with ExitStack() as stack:
        stream: BinaryIO = sys.stdout.buffer
        if draft:
            stream = stack.enter_context(draft.open("ab" if size else "wb"))
        if size:
            stream.truncate(size)
        write = stack.enter_context(writing(format, stream))
        quiet = not shows_progress(draft)
        for result in tqdm(
            results, None, total, False, unit=" records", initial=written, delay=2, disable=quiet
        ):
            written += 1
            try:
                write(result)
            except InputError as error:
                result = Failure(f"record {written}: {error}", result.id)
                write(result)
            if isinstance(result, Failure):
                complain(str(result))
                failed += 1
    if failed and written > 1:
        complain(f"{failed} of {written} records failed")
    return 1 if failed else 0
