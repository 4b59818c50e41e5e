"""Fit a model folder's confidence to trees that it did not train on, and report the error."""

import argparse
from pathlib import Path

from cdp_allennlp.cli.streams import add_reading_arguments, limits_of
from cdp_allennlp.core import calibration
from cdp_allennlp.core.errors import InputError, ModelError
from cdp_allennlp.core.parser import Request
from cdp_allennlp.core.tree import Document
from cdp_allennlp.formats.failure import Failure
from cdp_allennlp.formats.inputs import TREE_SUFFIXES, find_inputs
from cdp_allennlp.formats.raw_text import RawTexts
from cdp_allennlp.formats.tables import score_table
from cdp_allennlp.loading import load
from cdp_allennlp.runtime.model_folder import MANIFEST, read_manifest, write_manifest


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="from cdp export; it is changed")
    parser.add_argument("gold", nargs="+", metavar="GOLD", help="the trees of a dev set")
    parser.add_argument("--encoder", metavar="DIR", help="a folder with the model's BERT")
    add_reading_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    if not (arguments.folder / MANIFEST).is_file():
        raise ModelError(f"{arguments.folder}: not a folder from cdp export")
    golds = _read(arguments)
    parser = load(arguments.folder, encoder=arguments.encoder)
    parser.network.calibration = None
    weights, rows = {}, []
    for name in (calibration.RAW_TEXT, calibration.GIVEN_EDUS):
        given = name == calibration.GIVEN_EDUS
        parses = parser.parse_many(Request(x.text, x.edu_spans if given else None) for x in golds)
        documents = list(map(calibration.outcomes, golds, parses))
        nodes = calibration.pooled(documents)
        if not len(nodes.right):
            raise InputError("the model finds no tree in these texts; give longer ones")
        weights[name] = calibration.fit(nodes)
        errors = map(calibration.expected_error, (nodes, calibration.cross_validated(documents)))
        rows.append((name.replace("_", " "), [*errors, len(nodes.right)]))
    manifest = read_manifest(arguments.folder)
    manifest["model"]["calibration"] = weights
    write_manifest(arguments.folder, manifest)
    print("Expected calibration error, in percent")
    print(score_table(["before", "after, cross-validated", "nodes"], rows))
    return 0


def _read(arguments: argparse.Namespace) -> list[Document]:
    golds = []
    for file in find_inputs(arguments.gold, TREE_SUFFIXES):
        for item in RawTexts().read_trees(file, arguments.encoding, limits_of(arguments)):
            if isinstance(item, Failure):
                raise InputError(str(item))
            golds += [item] if item.nodes else []
    if len(golds) < 2:
        raise InputError(f"calibration needs two or more trees, not {len(golds)}")
    return golds
