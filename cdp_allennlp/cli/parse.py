"""Parse text into discourse trees."""

import argparse
import sys
from collections.abc import Iterable
from dataclasses import replace
from itertools import chain

from cdp_allennlp.cli.streams import (
    add_encoding_argument,
    add_output_arguments,
    check_output,
    positive,
    write_results,
)
from cdp_allennlp.core.errors import InputError
from cdp_allennlp.core.parser import Request
from cdp_allennlp.formats.failure import Failure
from cdp_allennlp.formats.inputs import TEXT_SUFFIXES, find_inputs, read_requests
from cdp_allennlp.formats.streaming import parse_stream
from cdp_allennlp.loading import DEFAULT_MODEL, load


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "inputs",
        nargs="*",
        metavar="FILE|DIR|-",
        help="plain text (one document a file) or JSON lines (default: standard input)",
    )
    parser.add_argument("--text", action="append", default=[], metavar="T", help="a text to parse")
    parser.add_argument(
        "--model",
        default=DEFAULT_MODEL,
        help=f"a bundled model, a model folder or a model.tar.gz (default: {DEFAULT_MODEL})",
    )
    parser.add_argument(
        "--encoder", metavar="DIR", help="a folder with the model's BERT, instead of the hub"
    )
    add_output_arguments(parser, "tree")
    parser.add_argument("--segment-only", action="store_true", help="find EDUs, and no tree")
    parser.add_argument(
        "--ignore-edus", action="store_true", help="segment even the records that have EDUs"
    )
    parser.add_argument("--beam", type=positive, metavar="K", help="the beam width; 1 is greedy")
    add_encoding_argument(parser)


def run(arguments: argparse.Namespace) -> int:
    if not arguments.inputs and not arguments.text and sys.stdin.isatty():
        raise InputError("nothing to parse; name a file, or give --text")
    files = find_inputs(arguments.inputs or ([] if arguments.text else ["-"]), TEXT_SUFFIXES)
    check_output(arguments.output, files)
    parser = load(arguments.model, encoder=arguments.encoder, beam=arguments.beam)
    requests: Iterable[Request | Failure] = chain(
        map(Request, arguments.text), *(read_requests(file, arguments.encoding) for file in files)
    )
    if arguments.ignore_edus:
        requests = (replace(r, edus=None) if isinstance(r, Request) else r for r in requests)
    results = parse_stream(parser, requests, arguments.segment_only)
    return write_results(results, arguments.format, arguments.output)
