"""Convert trees from JSON, rs3, rs4, .dis or CDTB."""

import argparse

from cdp_allennlp.cli.results import add_output_arguments, check_output, open_output, write_results
from cdp_allennlp.cli.streams import add_reading_arguments, limits_of
from cdp_allennlp.formats.inputs import TREE_SUFFIXES, find_inputs, read_trees
from cdp_allennlp.formats.raw_text import RawTexts


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("inputs", nargs="+", metavar="FILE|DIR")
    add_output_arguments(parser, None)
    parser.add_argument(
        "--raw-text",
        nargs="?",
        const="",
        metavar="PATH",
        help="lay the trees over their raw texts, as training does: those in PATH, else those "
        "of a corpus's checkout, else their own without word spaces",
    )
    add_reading_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    files = find_inputs(arguments.inputs, TREE_SUFFIXES)
    raw_texts = None if arguments.raw_text is None else RawTexts(arguments.raw_text)
    if raw_texts:
        raw_texts.load()
    inputs = files + (raw_texts.files if raw_texts else [])
    check_output(arguments.output, inputs, arguments.format)
    read = raw_texts.read_trees if raw_texts else read_trees
    results = (x for file in files for x in read(file, arguments.encoding, limits_of(arguments)))
    with open_output(arguments) as target:
        return write_results(results, arguments, target, inputs)
