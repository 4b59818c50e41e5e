"""Rerun the experiments of Hung et al. (2020), and print their tables. Run it again to resume."""

import argparse
from pathlib import Path

from cdp_allennlp.cli.streams import positive
from cdp_allennlp.experiments.systems import SYSTEMS, choose_systems
from cdp_allennlp.runtime.extras import require_train


def add_experiment_arguments(parser: argparse.ArgumentParser, treebanks: str, paper: str) -> None:
    parser.add_argument("treebank", type=Path, metavar="TREEBANK", help=treebanks)
    parser.add_argument(
        "--output", type=Path, required=True, metavar="DIR", help="for models and logs"
    )
    parser.add_argument(
        "--split",
        choices=("test", "validation"),
        default="test",
        help="to score on (default: test)",
    )
    parser.add_argument(
        "--changes",
        default="{}",
        metavar="JSONNET",
        help="options for every model, such as '{batch_size: 4}'",
    )
    parser.add_argument(
        "--configs", type=Path, default=Path("training_configs", paper), metavar="DIR"
    )


def add_arguments(parser: argparse.ArgumentParser) -> None:
    treebanks = "CDTB-14's folder, a checkout of GCDT, or a folder with train and test in it"
    add_experiment_arguments(parser, treebanks, "hung2020")
    parser.add_argument(
        "--setting",
        choices=("paper", "light", "cheap"),
        default="paper",
        help="all of BERT tuned (the default), its top layers, or a frozen BERT",
    )
    parser.add_argument(
        "--seeds", type=int, nargs="+", default=[1, 2, 3], metavar="N", help="(default: 1 2 3)"
    )
    parser.add_argument(
        "--systems", nargs="+", choices=SYSTEMS, default=list(SYSTEMS), help="(default: all)"
    )
    parser.add_argument(
        "--beams", type=positive, nargs="+", default=[1, 2, 5], metavar="K", help="(default: 1 2 5)"
    )
    parser.add_argument(
        "--unlabelled",
        metavar="PATH",
        help="for UDA: a file from cdp paraphrase, or pairs or text to paraphrase with the masked "
        "language model (default: the training texts)",
    )
    parser.add_argument(
        "--pairs",
        type=positive,
        default=2000,
        metavar="N",
        help="how many to paraphrase (default: 2000)",
    )


def run(arguments: argparse.Namespace) -> int:
    require_train("cdp reproduce")
    # Imported late, so that the other commands do not need torch.
    from cdp_allennlp.experiments.reproduction import Reproduction

    reproduction = Reproduction(
        arguments.treebank,
        arguments.output,
        arguments.configs,
        arguments.setting,
        choose_systems(arguments.systems, arguments.beams),
        arguments.unlabelled,
        arguments.pairs,
        arguments.split,
        arguments.changes,
    )
    print(reproduction.run(list(dict.fromkeys(arguments.seeds))), end="")
    return 0
