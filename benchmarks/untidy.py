"""What a Chinese model loses when the text of gold trees is made untidy."""

import argparse
from collections.abc import Callable
from functools import partial
from pathlib import Path

import opencc

import cdp_allennlp
from cdp_allennlp import Document, Request
from cdp_allennlp.core.parseval import Metric, Parseval
from cdp_allennlp.core.passages import without_line_breaks
from cdp_allennlp.core.relations import scheme_of
from cdp_allennlp.formats.inputs import read_trees
from cdp_allennlp.formats.tables import score_table

HALF_WIDTH = str.maketrans("，。、；：！？（）“”‘’", ",.,;:!?()\"\"''")


def respelt(change: Callable[[str], str], gold: Document) -> Document:
    text = change(gold.text)
    if len(text) != len(gold.text):
        raise SystemExit(f"{gold.id}: the change moves its offsets")
    return Document.build(text, gold.edu_spans, gold.nodes, gold.id)


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("gold", type=Path, help="from cdp convert --raw-text")
    options.add_argument("--model", default="zh")
    arguments = options.parse_args()
    clean = [item for item in read_trees(arguments.gold) if isinstance(item, Document)]
    changes: dict[str, Callable[[Document], Document]] = {
        "clean": lambda gold: gold,
        "traditional": partial(respelt, opencc.OpenCC("s2t").convert),
        "half-width": partial(respelt, lambda text: text.translate(HALF_WIDTH)),
        "no line breaks": without_line_breaks,
    }
    parser = cdp_allennlp.load(arguments.model)
    rows = []
    for name, change in changes.items():
        golds = list(map(change, clean))
        scores = []
        for given in (False, True):
            trees = parser.parse_many(
                Request(x.text, x.edu_spans if given else None) for x in golds
            )
            pairs = zip(golds, trees, strict=True)
            scores.append(Parseval.of(scheme_of(golds), Metric(), pairs).scores())
        rows.append((name, [scores[0]["segmentation"], scores[0]["full"], scores[1]["full"]]))
    print(score_table(["segmentation", "full", "full, gold EDUs"], rows))


if __name__ == "__main__":
    main()
