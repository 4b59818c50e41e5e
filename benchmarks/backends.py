"""What each backend scores on gold trees, and whether it gives the trees of torch."""

import argparse
from dataclasses import replace
from pathlib import Path

import cdp_allennlp
from cdp_allennlp import Document, Request
from cdp_allennlp.core.parseval import KEYS, Parseval
from cdp_allennlp.core.relations import scheme_of
from cdp_allennlp.formats.inputs import read_trees
from cdp_allennlp.formats.tables import score_table


def without_confidence(document: Document) -> Document:
    return document.with_nodes(replace(node, confidence=None) for node in document.nodes)


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("gold", type=Path, help="from cdp convert --raw-text")
    options.add_argument("--model", default="zh")
    arguments = options.parse_args()
    golds = [item for item in read_trees(arguments.gold) if isinstance(item, Document)]
    inputs = {
        "raw text": [Request(gold.text) for gold in golds],
        "gold EDUs": [Request(gold.text, gold.edu_spans) for gold in golds],
    }
    rows, of_torch = [], {}
    for backend in ("torch", "fp32", "int8"):
        parser = cdp_allennlp.load(arguments.model, backend=backend)
        for name, requests in inputs.items():
            trees = list(map(without_confidence, parser.parse_many(requests)))
            parseval = Parseval(scheme_of(golds))
            for gold, tree in zip(golds, trees, strict=True):
                parseval.add(gold, tree)
            same = sum(a == b for a, b in zip(trees, of_torch.setdefault(name, trees), strict=True))
            rows.append(
                (f"{backend}, {name}", [*parseval.scores().values(), f"{same}/{len(golds)}"])
            )
    print(score_table([*KEYS, "trees as torch"], rows))


if __name__ == "__main__":
    main()
