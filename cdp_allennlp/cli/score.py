"""Score predicted trees against gold trees with Parseval."""

import argparse
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

from cdp_allennlp.cli.results import check_output
from cdp_allennlp.cli.streams import add_reading_arguments, complain, limits_of
from cdp_allennlp.core.breakdown import GROUPINGS, Breakdown, breakdown
from cdp_allennlp.core.errors import InputError
from cdp_allennlp.core.parseval import CHOICES, KEYS, Metric, Parseval
from cdp_allennlp.core.relations import scheme_of
from cdp_allennlp.core.tree import Document
from cdp_allennlp.formats.atomic import drafting
from cdp_allennlp.formats.comparison import comparison_page
from cdp_allennlp.formats.failure import Failure
from cdp_allennlp.formats.inputs import TREE_SUFFIXES, find_inputs, read_trees
from cdp_allennlp.formats.jsonl import dump_record
from cdp_allennlp.formats.tables import group_table, relation_table, score_table

_HELP = {
    "variant": "original Parseval (the default), or RST-Parseval",
    "tree": "how both trees are binarised (default: right for RST, multiway for CDTB)",
    "average": "(default: micro)",
    "labels": "(default: coarse)",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("gold", metavar="GOLD", help="a file, folder or glob of trees")
    parser.add_argument(
        "predicted", metavar="PREDICTED", help="paired with GOLD by id or file name"
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    for name, choices in CHOICES.items():
        parser.add_argument(
            f"--{name}", choices=choices, default=getattr(Metric, name), help=_HELP[name]
        )
    parser.add_argument(
        "--per-relation", action="store_true", help="add each relation's scores to --json too"
    )
    parser.add_argument(
        "--by",
        nargs="+",
        choices=GROUPINGS,
        default=[],
        help="add scores by genre, by a node's level in the text, or by its number of EDUs",
    )
    parser.add_argument(
        "--html", type=Path, metavar="PATH", help="write a page of gold beside predicted"
    )
    add_reading_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    golds, gold_failures = _read(arguments.gold, arguments)
    predictions, failures = _read(arguments.predicted, arguments)
    pairs = _pair(golds, predictions, arguments)
    metric = Metric(**{name: getattr(arguments, name) for name in CHOICES})
    parseval = Parseval(scheme_of([*golds, *predictions]), metric)
    scored: list[tuple[Document, Document | None]] = []
    for gold, predicted in pairs:
        try:
            if predicted is None:
                raise InputError("no prediction")
            parseval.add(gold, predicted)
            scored.append((gold, predicted))
        except InputError as error:
            complain(f"{arguments.predicted}: document {gold.id}: {error}; counted as all missed")
            parseval.add(gold, None)
            scored.append((gold, None))
    missed = sum(predicted is None for _, predicted in scored)
    if missed == len(pairs):
        raise InputError(f"{arguments.predicted} has none of the texts of {arguments.gold}")
    if extra := len(predictions) - sum(predicted is not None for _, predicted in pairs):
        complain(f"{arguments.predicted}: left out {extra} with no gold tree", "warning")
    if arguments.html:
        with drafting(arguments.html) as draft:
            draft.write_bytes(comparison_page(parseval, pairs).encode())
    groups = {name: breakdown(parseval, scored, GROUPINGS[name]) for name in arguments.by}
    if arguments.json:
        print(_as_json(parseval, arguments.per_relation, groups))
    else:
        print(_as_table(parseval), *(group_table(*item) for item in groups.items()), sep="\n\n")
    return 1 if gold_failures or failures or missed else 0


def _read(pattern: str, arguments: argparse.Namespace) -> tuple[list[Document], int]:
    files = find_inputs([pattern], TREE_SUFFIXES)
    check_output(arguments.html, files)
    items = [
        x for file in files for x in read_trees(file, arguments.encoding, limits_of(arguments))
    ]
    documents = [item for item in items if isinstance(item, Document)]
    if not documents:
        raise InputError(str(items[0]) if items else f"{pattern}: no trees there")
    for item in items:
        if isinstance(item, Failure):
            complain(str(item))
    if failures := len(items) - len(documents):
        complain(f"{pattern}: {failures} of {len(items)} records could not be read")
    return documents, failures


def _pair(
    golds: list[Document], predictions: list[Document], arguments: argparse.Namespace
) -> list[tuple[Document, Document | None]]:
    """By id. In order if one side has no ids, or if each has one tree."""
    unnamed = any(all(document.id is None for document in side) for side in (golds, predictions))
    if len(golds) == len(predictions) and (unnamed or len(golds) == 1):
        return list(zip(golds, predictions, strict=True))
    if unnamed:
        raise InputError(
            f"{len(golds)} gold and {len(predictions)} predicted trees cannot be paired; "
            "give them ids"
        )
    by_id = _by_id(predictions, arguments.predicted)
    pairs = [(gold, by_id.get(id)) for id, gold in _by_id(golds, arguments.gold).items()]
    if not any(predicted for _, predicted in pairs):
        raise InputError(
            f"no ids in common: {arguments.gold} has {golds[0].id!r}, and "
            f"{arguments.predicted} has {predictions[0].id!r}"
        )
    return pairs


def _by_id(documents: list[Document], source: str) -> dict[str, Document]:
    by_id: dict[str, Document] = {}
    for document in documents:
        if by_id.setdefault(str(document.id), document) is not document:
            raise InputError(f"{source}: two trees have the id {document.id!r}; ids must differ")
    return by_id


def _as_json(parseval: Parseval, per_relation: bool, groups: Mapping[str, Breakdown]) -> str:
    record: dict[str, Any] = {key: round(score, 2) for key, score in parseval.scores().items()}
    record |= {"metric": parseval.describe(), "documents": parseval.documents}
    if parseval.documents > 1:
        intervals = parseval.intervals().items()
        record["intervals"] = {key: [round(end, 2) for end in ends] for key, ends in intervals}
    if per_relation:
        record["per_relation"] = {
            name: {key: round(getattr(count, key), 2) for key in ("precision", "recall", "f1")}
            | asdict(count)
            for name, count in parseval.per_relation().items()
        }
    for name, rows in groups.items():
        record[f"by_{name}"] = {
            group: {key: round(x.f1, 2) for key, x in row.items()} | {"gold": row["span"].gold}
            for group, row in rows.items()
        }
    return dump_record(record).rstrip("\n")


def _as_table(parseval: Parseval) -> str:
    rows = [("F1", list(parseval.scores().values()))]
    if parseval.documents > 1:
        lows, highs = map(list, zip(*parseval.intervals().values(), strict=True))
        rows += [("95% low", lows), ("95% high", highs)]
    heading = f"{parseval.describe()}; documents: {parseval.documents}"
    return f"{heading}\n{score_table(KEYS, rows)}\n\n{relation_table(parseval.per_relation())}"
