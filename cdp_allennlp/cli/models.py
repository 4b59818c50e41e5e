"""The options that choose a model and how it runs."""

import argparse
from collections.abc import Callable
from functools import partial
from pathlib import Path

from cdp_allennlp.cli.streams import add_count_argument, positive
from cdp_allennlp.core.layout import LINES
from cdp_allennlp.core.limits import Limits
from cdp_allennlp.core.parser import Parser
from cdp_allennlp.loading import BACKENDS, DEFAULT_MODEL, load
from cdp_allennlp.runtime.model_folder import bundled_models


def add_model_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--model",
        default=DEFAULT_MODEL,
        help=f"{', '.join(bundled_models())}, a model folder or a model.tar.gz "
        f"(default: {DEFAULT_MODEL})",
    )
    parser.add_argument(
        "--encoder", metavar="DIR", help="a folder with the model's BERT, instead of the hub"
    )
    parser.add_argument("--beam", type=positive, metavar="K", help="the beam width; 1 is greedy")
    parser.add_argument(
        "--lines",
        choices=LINES,
        default="auto",
        help="join the lines of wrapped text: where detected (the default), never, or always",
    )
    add_count_argument(parser, "--max-characters", Limits.max_characters, "in a text")
    parser.add_argument(
        "--backend", choices=BACKENDS, help="(default: the fastest that can run the model)"
    )
    parser.add_argument(
        "--threads", type=positive, metavar="N", help="for each model (default: all cores)"
    )


def opener(arguments: argparse.Namespace, threads: int | None) -> Callable[[], Parser]:
    """It can be sent to a process that has another working folder."""
    model, encoder = arguments.model, arguments.encoder
    return partial(
        load,
        model if model in bundled_models() else _absolute(model),
        encoder=encoder and _absolute(encoder),
        beam=arguments.beam,
        backend=arguments.backend,
        threads=threads,
        lines=arguments.lines,
        max_characters=arguments.max_characters,
    )


def _absolute(name: str) -> str:
    return str(Path(name).absolute()) if Path(name).exists() else name
