"""Convert trees from JSON, rs3, rs4, .dis or CDTB."""

import argparse
from collections.abc import Iterator
from pathlib import Path

from cdp_allennlp.cli.results import add_output_arguments, check_output, write_results
from cdp_allennlp.cli.streams import add_encoding_argument
from cdp_allennlp.core.binarise import binary_document
from cdp_allennlp.core.tree import Document
from cdp_allennlp.formats.failure import Failure
from cdp_allennlp.formats.inputs import TREE_SUFFIXES, find_inputs, read_trees
from cdp_allennlp.formats.raw_text import RawTexts


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("inputs", nargs="+", metavar="FILE|DIR")
    add_output_arguments(parser, None)
    parser.add_argument("--binarise", choices=("left", "right"), help="write binary trees")
    parser.add_argument(
        "--raw-text",
        nargs="?",
        const="",
        metavar="PATH",
        help="lay the trees over their raw texts, as training does: those in PATH, else those "
        "of the GCDT checkout, else their own without word spaces",
    )
    add_encoding_argument(parser)


def run(arguments: argparse.Namespace) -> int:
    files = find_inputs(arguments.inputs, TREE_SUFFIXES)
    raw_texts = None if arguments.raw_text is None else RawTexts(arguments.raw_text)
    if raw_texts:
        raw_texts.load()
    check_output(arguments.output, files + (raw_texts.files if raw_texts else []), arguments.format)
    results = (item for file in files for item in _converted(file, raw_texts, arguments))
    return write_results(results, arguments.format, arguments.output)


def _converted(
    file: Path, raw_texts: RawTexts | None, arguments: argparse.Namespace
) -> Iterator[Document | Failure]:
    for item in (raw_texts.read_trees if raw_texts else read_trees)(file, arguments.encoding):
        if arguments.binarise and isinstance(item, Document):
            item = binary_document(item, arguments.binarise)
        yield item
