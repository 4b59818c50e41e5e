"""Rerun the experiments of Yu et al. (2018): a table, and plots. Run it again to resume."""

import argparse

from cdp_allennlp.cli.reproduce import add_experiment_arguments
from cdp_allennlp.core.errors import InputError
from cdp_allennlp.experiments.treebank_layout import find_splits
from cdp_allennlp.runtime.extras import require_train


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_experiment_arguments(parser, "a checkout of GUM, or RST-DT's folder", "yu2018")
    parser.add_argument(
        "--conllu", metavar="PATH", help="the trees' words and tags, if they are not beside them"
    )
    parser.add_argument(
        "--dependencies",
        nargs=2,
        metavar=("TRAIN", "DEV"),
        help="CoNLL-U for the dependency parser (default: GUM's dep, or that beside the trees)",
    )
    parser.add_argument(
        "--alphas",
        type=_probability,
        nargs="*",
        default=[0.1, 0.3, 0.5, 0.9],
        metavar="A",
        help="to plot besides 0 and the config's own (default: 0.1 0.3 0.5 0.9)",
    )


def _probability(text: str) -> float:
    if not 0 <= float(text) <= 1:
        raise argparse.ArgumentTypeError(f"{text} is not between 0 and 1")
    return float(text)


def run(arguments: argparse.Namespace) -> int:
    require_train("cdp reproduce-yu")
    # Imported late, so that the other commands do not need torch.
    from cdp_allennlp.experiments.yu_reproduction import YuReproduction

    splits = find_splits(arguments.treebank)
    if arguments.dependencies:
        dependencies = dict(zip(("train", "validation"), arguments.dependencies, strict=True))
    elif arguments.conllu:
        raise InputError("with --conllu, name the dependency parser's own data: --dependencies")
    elif (arguments.treebank / "dep").is_dir():
        dependencies = find_splits(arguments.treebank / "dep")
    else:
        dependencies = splits
    reproduction = YuReproduction(
        splits,
        dependencies,
        arguments.output,
        arguments.configs,
        arguments.alphas,
        arguments.split,
        arguments.conllu,
        arguments.changes,
    )
    print(reproduction.run(), end="")
    return 0
