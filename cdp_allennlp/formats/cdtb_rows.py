"""A CDTB paragraph from its flat list of relations.

Each row spells out its children in `Sentence`, and that text decides where the row belongs.
`SentencePosition` only settles what the text leaves open, so rows may come in any order, and a
wrong offset or parent id costs nothing.
"""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from cdp_allennlp.core.errors import InputError
from cdp_allennlp.core.text import Span, cut, visible, visible_offsets
from cdp_allennlp.core.tree import Document, Node

Row = Mapping[str, str]


class _Relation(NamedTuple):
    parts: tuple[str, ...]
    start: int
    """The row's own idea of where it starts, from 0."""
    nuclearity: str
    relation: str


def nuclearity_of(center: str, size: int) -> str:
    """CDTB marks the first child, the last child or all of them as nuclei."""
    satellites = "S" * (size - 1)
    letters = {"1": "N" + satellites, "2": satellites + "N", "3": "N" * size}
    if center not in letters:
        raise InputError(f"Center is {center!r}, not 1, 2 or 3")
    return letters[center]


def center_of(nuclearity: str) -> str:
    for center in "123":
        if nuclearity_of(center, len(nuclearity)) == nuclearity:
            return center
    raise InputError(f"no Center stands for the nuclearity {nuclearity}; add --binarise right")


def tree_from_rows(rows: Sequence[Row]) -> Document:
    if not rows:
        raise InputError("it has no relation")
    names: dict[_Relation, str] = {}  # a repeated row is one relation
    for number, row in enumerate(rows, 1):
        name = f"relation {row.get('ID', number)}"
        try:
            names[_read_row(row)] = name
        except InputError as error:
            raise InputError(f"{name}: {error}") from None

    # Offsets below count visible characters. A parent is longer than its children, so it is first.
    relations = sorted(names, key=lambda relation: -len(visible("".join(relation.parts))))
    text = "".join(relations[0].parts)
    offsets = visible_offsets(text)
    unsplit: dict[str, list[int]] = defaultdict(list, {visible(text): [0]})
    placed: list[tuple[_Relation, list[int]]] = []
    for relation in relations:
        parts = [visible(part) for part in relation.parts]
        candidates = unsplit["".join(parts)]
        if not candidates:
            raise InputError(f"{names[relation]} {_why_unplaced(parts, placed)}")
        _, start = min(
            (abs(relations[0].start + offsets[at] - relation.start), at) for at in candidates
        )
        candidates.remove(start)
        edges = list(accumulate(map(len, parts), initial=start))
        for part, edge in zip(parts, edges, strict=False):
            unsplit[part].append(edge)
        placed.append((relation, edges))

    all_edges = sorted({edge for _, edges in placed for edge in edges})
    edu_at = {edge: index for index, edge in enumerate(all_edges)}
    nodes = [
        Node(_pairs([edu_at[edge] for edge in edges]), relation.nuclearity, relation.relation)
        for relation, edges in placed
    ]
    return Document.build(text, cut(text, [offsets[edge] for edge in all_edges[:-1]]), nodes)


def _read_row(row: Row) -> _Relation:
    if not row.get("RelationType", "").strip():
        row = {**row, "RelationType": row.get("CoarseRelationType", "")}
    for key in ("Sentence", "Center", "RelationType"):
        if not row.get(key, "").strip():
            raise InputError(f"{key} is missing")
    ranges = positions(row.get("SentencePosition", ""))
    parts = _split_sentence(row["Sentence"], ranges)
    if len(parts) < 2 or not all(map(visible, parts)):
        raise InputError("Sentence needs two or more parts, joined by |, and none blank")
    return _Relation(
        tuple(parts),
        ranges[0][0] if ranges else 0,
        nuclearity_of(row["Center"].strip(), len(parts)),
        row["RelationType"].strip(),
    )


def positions(ranges: str) -> list[Span]:
    """`1…5|6…15` counts from 1, with both ends included."""
    found = re.findall(r"(\d{1,9})[….]+(\d{1,9})", ranges)
    return [(int(first) - 1, int(last)) for first, last in found]


def _split_sentence(sentence: str, ranges: Sequence[Span]) -> list[str]:
    """The positions tell a bar in the text from a bar between children."""
    edges = list(accumulate((end - start + 1 for start, end in ranges), initial=0))
    if edges[-1] == len(sentence) + 1 and all(sentence[at - 1 : at] == "|" for at in edges[1:-1]):
        return [sentence[start : end - 1] for start, end in _pairs(edges)]
    return sentence.split("|")


def _why_unplaced(parts: list[str], placed: list[tuple[_Relation, list[int]]]) -> str:
    if any(visible("".join(relation.parts)) == "".join(parts) for relation, _ in placed):
        return "covers the same text as another relation, and disagrees with it"
    return "is no child of another relation: the paragraph has a second root, or its text differs"


def _pairs(edges: Sequence[int]) -> tuple[Span, ...]:
    return tuple(zip(edges, edges[1:], strict=False))
