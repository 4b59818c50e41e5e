"""Writing results as they come, to standard output or to a file."""

import argparse
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, nullcontext
from itertools import islice
from pathlib import Path
from typing import BinaryIO

from tqdm import tqdm

from cdp_allennlp.cli.streams import complain
from cdp_allennlp.core.binarise import binary_document
from cdp_allennlp.core.chinese_names import with_chinese_names
from cdp_allennlp.core.errors import InputError
from cdp_allennlp.core.tree import Document
from cdp_allennlp.formats.atomic import drafting
from cdp_allennlp.formats.failure import Failure
from cdp_allennlp.formats.folders import FolderWriter
from cdp_allennlp.formats.outputs import FORMATS, ONE_A_FILE, Result, writing
from cdp_allennlp.formats.parquet import require_parquet
from cdp_allennlp.formats.resuming import Progress


def add_output_arguments(parser: argparse.ArgumentParser, default_format: str | None) -> None:
    parser.add_argument(
        "--format",
        choices=FORMATS,
        default=default_format,
        required=not default_format,
        help=f"(default: {default_format})" if default_format else None,
    )
    parser.add_argument(
        "--output",
        type=_output,
        metavar="PATH",
        help=f"a file, or for {', '.join(ONE_A_FILE)} a folder (default: standard output)",
    )
    parser.add_argument("--binarise", choices=("left", "right"), help="write binary trees")
    parser.add_argument(
        "--chinese-names", action="store_true", help="name the relations in Chinese"
    )


def _output(name: str) -> Path | None:
    return None if name == "-" else Path(name).expanduser()


def check_output(output: Path | None, inputs: Sequence[Path], format: str = "json") -> None:
    """Called before any slow work, and before the output is opened."""
    if format == "parquet":
        require_parquet()
        if output is None and sys.stdout.isatty():
            raise InputError("Parquet is not text; name a file with --output")
    if output is None or not output.exists() or _is_folder(output, format):
        return
    if output.is_dir():
        raise InputError(f"{output} is a folder; name a file")
    if any(file.exists() and output.samefile(file) for file in inputs):
        raise InputError(f"{output} is both input and output; name another output file")


def shows_progress(output: Path | None) -> bool:
    return sys.stderr.isatty() and (output is not None or not sys.stdout.isatty())


def _is_folder(output: Path, format: str) -> bool:
    return format in ONE_A_FILE and (output.is_dir() or not (output.exists() or output.suffix))


@contextmanager
def open_output(arguments: argparse.Namespace, resumable: bool = False) -> Iterator[Path | None]:
    """What to write to: a file's draft, a folder, or `None` for standard output."""
    if arguments.output is None or _is_folder(arguments.output, arguments.format):
        yield arguments.output
    else:
        with drafting(arguments.output, resumable) as draft:
            yield draft


def write_results(
    results: Iterable[Result],
    arguments: argparse.Namespace,
    target: Path | None,
    inputs: Sequence[Path],
    before: Progress | None = None,
    total: int | None = None,
) -> int:
    """Add to the records that `target` had `before`, and return the exit status."""
    written, failed, size = before or Progress()
    format = arguments.format
    with ExitStack() as stack:
        write: Callable[[Result], None]
        if target and _is_folder(target, format):
            write = FolderWriter(target, format, inputs)
        else:
            stream = stack.enter_context(_stream(target, size))
            write = stack.enter_context(writing(format, stream))
            results = _only_one(results, format) if format in ONE_A_FILE else results
        quiet = not shows_progress(target)
        for result in tqdm(
            results, None, total, False, unit=" records", initial=written, delay=2, disable=quiet
        ):
            written += 1
            try:
                write(_styled(result, arguments))
            except InputError as error:
                if format in ONE_A_FILE and not isinstance(write, FolderWriter):
                    raise
                result = Failure(f"record {written}: {error}", result.id)
                write(result)
            if isinstance(result, Failure):
                complain(str(result))
                failed += 1
    if failed and written > 1:
        complain(f"{failed} of {written} records failed")
    return 1 if failed else 0


@contextmanager
def _stream(file: Path | None, size: int) -> Iterator[BinaryIO]:
    with file.open("ab" if size else "wb") if file else nullcontext(sys.stdout.buffer) as stream:
        if size:
            stream.truncate(size)
        yield stream


def _only_one(results: Iterable[Result], format: str) -> list[Result]:
    found = list(islice(results, 2))
    if len(found) != 1:
        cause = "give --output a folder's name, with no suffix" if found else "there is none"
        raise InputError(f"{format} holds one tree a file; {cause}")
    if isinstance(found[0], Failure):
        raise InputError(str(found[0]))
    return found


def _styled(result: Result, arguments: argparse.Namespace) -> Result:
    if isinstance(result, Document) and arguments.binarise:
        result = binary_document(result, arguments.binarise)
    if isinstance(result, Document) and arguments.chinese_names:
        result = with_chinese_names(result)
    return result
