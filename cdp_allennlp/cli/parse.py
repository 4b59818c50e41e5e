"""Parse text into discourse trees."""

import argparse
import os
import shutil
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from cdp_allennlp.cli.models import add_model_arguments, opener
from cdp_allennlp.cli.results import (
    add_output_arguments,
    check_output,
    open_output,
    shows_progress,
    write_results,
)
from cdp_allennlp.cli.streams import add_reading_arguments, complain, limits_of
from cdp_allennlp.core.errors import InputError
from cdp_allennlp.core.parser import Request
from cdp_allennlp.core.text import is_plainly_chinese, is_plainly_not_chinese
from cdp_allennlp.formats.failure import Failure
from cdp_allennlp.formats.inputs import TEXT_SUFFIXES, find_inputs, read_requests
from cdp_allennlp.formats.resuming import Progress, skip_finished
from cdp_allennlp.formats.streaming import parse_stream
from cdp_allennlp.runtime.extras import require_extra

_NOT_CHINESE = is_plainly_not_chinese, "some text is not Chinese; for English, use --model en"
_OTHER_LANGUAGE = {
    "zh": _NOT_CHINESE,
    "zh-fast": _NOT_CHINESE,
    "en": (is_plainly_chinese, "some text is Chinese, not English; for that, use --model zh"),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "inputs",
        nargs="*",
        metavar="FILE|DIR|-",
        help="plain text (one document a file), JSON lines or Parquet (default: standard input)",
    )
    parser.add_argument("--text", action="append", default=[], metavar="T", help="a text to parse")
    add_model_arguments(parser)
    add_output_arguments(parser, "tree")
    parser.add_argument("--segment-only", action="store_true", help="find EDUs, and no tree")
    parser.add_argument(
        "--ignore-edus", action="store_true", help="segment even the records that have EDUs"
    )
    add_reading_arguments(parser)
    parser.add_argument(
        "--resume", action="store_true", help="go on where a run to the same JSON --output stopped"
    )
    parser.add_argument(
        "--ray",
        nargs="?",
        const="",
        metavar="ADDRESS",
        help="parse on the Ray cluster at ADDRESS, or on a new local one",
    )


def run(arguments: argparse.Namespace) -> int:
    files = _checked_inputs(arguments)
    output, requests = arguments.output, _requests(arguments, files)
    if arguments.ray is None:
        parse = partial(parse_stream, opener(arguments, arguments.threads)())
    with ExitStack() as stack:
        draft = stack.enter_context(open_output(arguments, resumable=arguments.format == "json"))
        before = _resume(output, draft, requests) if arguments.resume and draft else None
        total = None
        if shows_progress(output) and all(file.is_file() for file in files):
            total = sum(1 for _ in _requests(arguments, files))
        if arguments.ray is not None:
            from cdp_allennlp.runtime.cluster import connected, parse_on_cluster

            stack.enter_context(connected(arguments.ray))
            threads = arguments.threads or 1
            parse = partial(parse_on_cluster, opener(arguments, threads), threads=threads)
        if arguments.model in _OTHER_LANGUAGE:
            requests = _noting_other_languages(requests, arguments.model)
        results = parse(requests, arguments.segment_only)
        return write_results(results, arguments, draft, files, before, total)


def _checked_inputs(arguments: argparse.Namespace) -> list[Path]:
    if arguments.ray is not None:
        require_extra("--ray", "ray")
        if os.path.exists(arguments.ray):
            raise InputError(f"{arguments.ray} is a path, not Ray's address; put it before --ray")
    if arguments.resume and not (arguments.output and arguments.format == "json"):
        raise InputError("--resume needs --format json and --output")
    if not arguments.inputs and not arguments.text and sys.stdin.isatty():
        raise InputError("nothing to parse; name a file, or give --text")
    files = find_inputs(arguments.inputs or ([] if arguments.text else ["-"]), TEXT_SUFFIXES)
    check_output(arguments.output, files, arguments.format)
    return files


def _requests(arguments: argparse.Namespace, files: Sequence[Path]) -> Iterator[Request | Failure]:
    yield from map(Request, arguments.text)
    for file in files:
        for item in read_requests(file, arguments.encoding, limits_of(arguments)):
            if arguments.ignore_edus and isinstance(item, Request):
                item = replace(item, edus=None)
            yield item


def _noting_other_languages(
    requests: Iterator[Request | Failure], model: str
) -> Iterator[Request | Failure]:
    is_foreign, hint = _OTHER_LANGUAGE[model]
    for item in requests:
        foreign = isinstance(item, Request) and is_foreign(item.text)
        yield item
        if foreign:
            complain(hint, "warning")
            yield from requests


def _resume(output: Path, draft: Path, requests: Iterator[Request | Failure]) -> Progress:
    if draft.is_file():
        return skip_finished(draft, requests, _answers)
    if not output.is_file():
        return Progress()
    progress = skip_finished(output, requests, _answers)
    shutil.copyfile(output, draft)
    return progress


def _answers(record: dict[str, Any], request: Request | Failure) -> bool:
    text = request.text if isinstance(request, Request) else None
    return (record["id"], record.get("text")) == (request.id, text)
