"""Write paraphrases of unlabelled pairs, for UDA. Run it again to resume."""

import argparse
from pathlib import Path

from cdp_allennlp.cli.results import check_output
from cdp_allennlp.cli.streams import add_encoding_argument, complain, positive
from cdp_allennlp.core.errors import InputError
from cdp_allennlp.core.pairs import Pair
from cdp_allennlp.formats.failure import Failure
from cdp_allennlp.formats.inputs import find_inputs
from cdp_allennlp.formats.pairs import PAIR_SUFFIXES, read_pairs
from cdp_allennlp.paraphrase.methods import LANGUAGE_MODEL, back_translation, masked_lm
from cdp_allennlp.paraphrase.writing import choose_pairs, write_paraphrases
from cdp_allennlp.runtime.extras import require_train


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "inputs",
        nargs="+",
        metavar="FILE|DIR",
        help="CoNLL-2016 relations.json, Hung et al.'s JSON lines, DISRPT .rels, or raw text",
    )
    parser.add_argument("--output", type=Path, required=True, metavar="PATH")
    parser.add_argument(
        "--method",
        choices=("back-translation", "masked-lm"),
        default="back-translation",
        help="(default: back-translation)",
    )
    for name, default in (("forward", "zh-en"), ("backward", "en-zh")):
        parser.add_argument(
            f"--{name}",
            default=f"Helsinki-NLP/opus-mt-{default}",
            metavar="MODEL",
            help="a translation model (default: %(default)s)",
        )
        parser.add_argument(
            f"--{name}-prompt", default="", metavar="TEXT", help="put before each text"
        )
    parser.add_argument(
        "--model", default=LANGUAGE_MODEL, help="for masked-lm (default: %(default)s)"
    )
    parser.add_argument("--limit", type=positive, metavar="N", help="a seeded sample of the pairs")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--batch-size", type=positive, default=32, metavar="N", help="in pairs")
    parser.add_argument("--device", default="cpu", help="such as cuda (default: cpu)")
    add_encoding_argument(parser)


def run(arguments: argparse.Namespace) -> int:
    require_train("cdp paraphrase")
    files = find_inputs(arguments.inputs, PAIR_SUFFIXES)
    check_output(arguments.output, files)
    items = [item for file in files for item in read_pairs(file, arguments.encoding)]
    failures = [item for item in items if isinstance(item, Failure)]
    for failure in failures:
        complain(str(failure))
    pairs = [Pair(item.units) for item in items if isinstance(item, Pair)]
    if not pairs and not failures:
        raise InputError(f"{arguments.inputs[0]}: no pairs; raw text needs two clauses in a line")
    if arguments.method == "masked-lm":
        method = masked_lm(arguments.model, arguments.seed, arguments.device)
    else:
        forward = arguments.forward, arguments.forward_prompt
        method = back_translation(
            forward, (arguments.backward, arguments.backward_prompt), arguments.device
        )
    if pairs:
        chosen = choose_pairs(pairs, arguments.limit, arguments.seed)
        write_paraphrases(chosen, arguments.output, method, arguments.batch_size)
    return 1 if failures else 0
