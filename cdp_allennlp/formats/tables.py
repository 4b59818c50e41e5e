"""Scores as a table that reads well both in a terminal and as Markdown."""

from collections.abc import Iterable, Mapping, Sequence

from cdp_allennlp.core.breakdown import Breakdown
from cdp_allennlp.core.display import display_width, printable
from cdp_allennlp.core.parseval import KEYS, Count

Cell = float | str | None

# The headings of Hung et al. (2020), and the score under each.
PAPER_COLUMNS = {
    "EDU": "segmentation",
    "+T": "span",
    "+R": "relation",
    "+N": "nuclearity",
    "All": "full",
}


def score_table(
    columns: Sequence[str], rows: Iterable[tuple[str, Sequence[Cell]]], corner: str = ""
) -> str:
    table = [[corner, *columns]]
    table += [[printable(name), *map(_cell, cells)] for name, cells in rows]
    first, *rest = [
        max(display_width(row[index]) for row in table) for index in range(len(table[0]))
    ]
    lines = [
        [name + " " * (first - display_width(name))]
        + [
            " " * (width - display_width(cell)) + cell
            for cell, width in zip(cells, rest, strict=True)
        ]
        for name, *cells in table
    ]
    lines.insert(1, ["-" * first, *("-" * (width - 1) + ":" for width in rest)])
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def relation_table(counts: Mapping[str, Count]) -> str:
    rows = {name: [c.precision, c.recall, c.f1, c.gold, c.predicted] for name, c in counts.items()}
    return score_table(["precision", "recall", "F1", "gold", "predicted"], rows.items(), "relation")


def group_table(grouping: str, groups: Breakdown) -> str:
    rows = {name: [*(x.f1 for x in row.values()), row["span"].gold] for name, row in groups.items()}
    return score_table([*KEYS[1:], "gold"], rows.items(), grouping)


def attachment_table(metrics: Mapping[str, Mapping[str, float]]) -> str:
    """From AllenNLP's metrics of a dependency parser, in percent."""
    columns = ["UAS", "LAS"]
    return score_table(columns, [(k, [100 * x[c] for c in columns]) for k, x in metrics.items()])


def _cell(value: Cell) -> str:
    if value is None:
        return "-"
    return f"{value:.2f}" if isinstance(value, float) else str(value)
