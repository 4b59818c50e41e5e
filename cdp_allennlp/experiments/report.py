"""The paper's four tables, from the scores of several seeds."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from statistics import mean, stdev
from typing import Any

from cdp_allennlp.experiments.systems import SYSTEMS
from cdp_allennlp.formats.tables import PAPER_COLUMNS, score_table

Scores = dict[tuple[Any, ...], list[Mapping[str, float]]]


def paper_tables(seeds: Sequence[Sequence[Mapping[str, Any]]]) -> str:
    scores: Scores = defaultdict(list)
    for rows in seeds:
        for row in rows:
            scores[tuple(row["key"])].append(row["scores"])
    spread = f"mean ± standard deviation over {len(seeds)} seeds" if len(seeds) > 1 else "one seed"
    sections = {
        f"Table 1. Multiway trees, micro F1 ({spread})": _systems(scores, "multiway micro"),
        "Table 2. Right-binarised trees, macro F1": _systems(scores, "binary macro"),
        "Table 3. Relations on the gold trees' binary nodes (their number in brackets)": _relations(
            scores
        ),
        "Table 4. Beam width, twice through; multiway trees, micro F1": _beams(scores),
    }
    return "\n\n".join(f"{title}\n\n{table}" for title, table in sections.items() if table) + "\n"


def _summary(runs: Sequence[Mapping[str, float]], key: str) -> str:
    values = [run[key] for run in runs]
    return f"{mean(values):.1f}" + (f" ± {stdev(values):.1f}" if len(values) > 1 else "")


def _table(scores: Scores, names: Mapping[tuple[Any, ...], str], corner: str) -> str:
    rows = {}
    for key in sorted(names, key=lambda key: key[1]):  # given EDUs, then predicted
        cells = [_summary(scores[key], column) for column in PAPER_COLUMNS.values()]
        rows[key] = ["given", *cells[1:]] if key[1] == "given" else cells
    return (
        score_table(list(PAPER_COLUMNS), [(names[key], row) for key, row in rows.items()], corner)
        if rows
        else ""
    )


def _systems(scores: Scores, metric: str) -> str:
    return _table(
        scores, {key: key[2] for key in scores if (key[0], key[3]) == (metric, 1)}, "Model"
    )


def _beams(scores: Scores) -> str:
    wanted = "multiway micro", SYSTEMS["twice-through"].title
    return _table(
        scores, {key: f"k = {key[3]}" for key in scores if (key[0], key[2]) == wanted}, "Beam"
    )


def _relations(scores: Scores) -> str:
    rows: dict[str, dict[str, str]] = defaultdict(dict)
    for key in sorted((key for key in scores if key[0] == "relation"), key=lambda key: -key[2]):
        _, relation, count, model = key
        rows[f"{relation} ({count})"] |= {f"{c} {model}": _summary(scores[key], c) for c in "PRF"}
    if not rows:
        return ""
    columns = list(next(iter(rows.values())))
    return score_table(
        columns, [(name, list(row.values())) for name, row in rows.items()], "Relation"
    )
