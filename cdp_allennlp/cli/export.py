"""Write a trained archive as a model folder, for --model."""

import argparse
from pathlib import Path

from cdp_allennlp.core.errors import ModelError
from cdp_allennlp.runtime.extras import require_train


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("archive", type=Path, metavar="ARCHIVE", help="a model.tar.gz")
    parser.add_argument("folder", type=Path, metavar="DIR")
    parser.add_argument("--half", action="store_true", help="store 16-bit weights, half the size")
    parser.add_argument(
        "--with-encoder", action="store_true", help="include BERT, so that the hub is not needed"
    )


def run(arguments: argparse.Namespace) -> int:
    if not arguments.archive.exists():
        raise ModelError(f"{arguments.archive}: no such archive; check the path")
    require_train("cdp export")
    # Imported late, so that the other commands do not need torch.
    from cdp_allennlp.models.export import export_model

    export_model(arguments.archive, arguments.folder, arguments.half, arguments.with_encoder)
    return 0
