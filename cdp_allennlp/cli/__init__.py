"""The `cdp` command."""

import argparse
import io
import logging
import os
import sys
import warnings
from collections.abc import Sequence
from importlib.metadata import version

from cdp_allennlp.cli import (
    calibrate,
    convert,
    download,
    export,
    paraphrase,
    parse,
    reproduce,
    reproduce_yu,
    score,
    serve,
)
from cdp_allennlp.cli.streams import WarningHandler, complain
from cdp_allennlp.core.errors import CdpError

COMMANDS = {
    "parse": parse,
    "convert": convert,
    "score": score,
    "serve": serve,
    "download": download,
    "export": export,
    "calibrate": calibrate,
    "paraphrase": paraphrase,
    "reproduce": reproduce,
    "reproduce-yu": reproduce_yu,
}


def main(argv: Sequence[str] | None = None) -> int:
    """Exits with 0 if all went well, 1 if anything failed, and 2 for wrong arguments."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    arguments = _argument_parser().parse_args(argv)
    logger, handler = logging.getLogger("cdp_allennlp"), WarningHandler()
    logger.addHandler(handler)
    try:
        # AllenNLP calls deprecated parts of torch, which no user can mend.
        with warnings.catch_warnings(action="ignore", category=FutureWarning):
            status: int = COMMANDS[arguments.command].run(arguments)
        sys.stdout.flush()
        return status
    except CdpError as error:
        complain(str(error))
    except BrokenPipeError:
        # The reader has gone, as `head` does. Python would complain when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        complain(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except KeyboardInterrupt:
        return 130
    finally:
        logger.removeHandler(handler)
    return 1


def _argument_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "cdp", description="Chinese discourse parsing: text to RST trees."
    )
    parser.add_argument("--version", action="version", version=version("cdp_allennlp"))
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, module in COMMANDS.items():
        module.add_arguments(
            commands.add_parser(name, help=module.__doc__, description=module.__doc__)
        )
    return parser
