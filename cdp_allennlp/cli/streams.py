"""What the commands share: messages on standard error, and common arguments."""

import argparse
import logging
import sys

from tqdm import tqdm

from cdp_allennlp.core.errors import InputError
from cdp_allennlp.formats.files import check_encoding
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
