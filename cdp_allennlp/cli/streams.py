"""What the commands share: messages on standard error, and common arguments."""

import argparse
import logging
import sys

from tqdm import tqdm

from cdp_allennlp.core.display import printable
from cdp_allennlp.core.errors import InputError
from cdp_allennlp.core.limits import Limits
from cdp_allennlp.formats.encodings import check_encoding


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
        help="of the input, such as gb18030 (default: detected)",
    )


def add_count_argument(
    parser: argparse.ArgumentParser, option: str, default: int, meaning: str
) -> None:
    help = f"{meaning} (default: {default:,})"
    parser.add_argument(option, type=positive, default=default, metavar="N", help=help)


def add_reading_arguments(parser: argparse.ArgumentParser) -> None:
    add_encoding_argument(parser)
    add_count_argument(
        parser, "--max-bytes", Limits.max_bytes, "in a file, or in one line of JSON lines"
    )
    add_count_argument(parser, "--max-depth", Limits.max_depth, "of a tree that is read")


def limits_of(arguments: argparse.Namespace) -> Limits:
    return Limits(**{key: x for key, x in vars(arguments).items() if key.startswith("max_")})
