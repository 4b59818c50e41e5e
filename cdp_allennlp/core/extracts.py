"""What a tree says of its text: which parts matter most, and where it is best cut."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

import regex

from cdp_allennlp.core.breaks import LINE_BREAK
from cdp_allennlp.core.errors import InputError
from cdp_allennlp.core.text import Span, cut

if TYPE_CHECKING:
    from cdp_allennlp.core.tree import Document

_GRAPHEME = regex.compile(r"\X")


@dataclass(frozen=True, slots=True)
class Chunk:
    """`text[start:end]` of its document, over the range `edus`."""

    start: int
    end: int
    text: str
    edus: Span


def summarise(document: "Document", max_chars: int) -> str:
    _check(max_chars, 0)
    edus = document.edus
    gaps = [document.text[a.end : b.start] for a, b in zip(edus, edus[1:], strict=False)]
    joints = ["\n" if LINE_BREAK.search(gap) else " " * (" " in gap) for gap in gaps] + [""]
    chosen: set[int] = set()
    size, last = 0, 0
    for unit, governor in _by_salience(document):
        if chosen and governor is not None and governor not in chosen:
            continue
        grown = size + sum(len(edus[index].text) + len(joints[index]) for index in unit)
        if grown - len(joints[max(last, *unit)]) <= max_chars:
            chosen.update(unit)
            size, last = grown, max(last, *unit)
    return "".join(edus[i].text + joints[i] * (i < last) for i in sorted(chosen))


def _by_salience(document: "Document") -> list[tuple[list[int], int | None]]:
    """The EDUs of each unit, and the EDU that it is a satellite of. Fewer satellite links from the
    root come first (Ono et al. 1994), then promotion to a higher node (Marcu 1998)."""
    heads, depths = document.heads(), document.depths()
    root = 0, len(document.edus)
    links: dict[Span, tuple[int, int, int | None]] = {root: (0, 0, None)}
    leader = list(range(len(document.edus)))
    for node in document.nodes:
        inherited = links[node.edus]
        for child, role in zip(node.children, node.nuclearity, strict=True):
            links[child] = inherited
            if node.relation.lower() == "same-unit":
                if heads[child] != heads[node.edus]:
                    leader[heads[child]] = leader[heads[node.edus]]
            elif role == "S":
                links[child] = inherited[0] + 1, depths[child], heads[node.edus]
    units = defaultdict(list)
    for index, first in enumerate(leader):
        units[first].append(index)
    ranks = {first: links.get((first, first + 1), links[root]) for first in units}
    order = sorted(units, key=lambda first: (*ranks[first][:2], first))
    return [(units[first], ranks[first][2]) for first in order]


def chunk(document: "Document", max_chars: int) -> list[Chunk]:
    """Neighbours are joined while they fit, from the lowest boundaries up."""
    _check(max_chars, 1)
    size = len(document.edus)
    boundaries = [start for node in reversed(document.nodes) for start, _ in node.children[1:]]
    end_of, start_of = {n: n + 1 for n in range(size)}, {n + 1: n for n in range(size)}
    for boundary in boundaries or range(1, size):
        first, end = start_of[boundary], end_of[boundary]
        left, right = document.characters((first, end))
        if right - left <= max_chars:
            del start_of[boundary], end_of[boundary]
            end_of[first], start_of[end] = end, first
    return [
        Chunk(start, end, document.text[start:end], edus)
        for edus in sorted(end_of.items())
        for start, end in _pieces(document.text, document.characters(edus), max_chars)
    ]


def _pieces(text: str, span: Span, max_chars: int) -> Iterator[Span]:
    """Only an EDU that is too long has more than one. It is cut at a space if it has any."""
    start, end = span
    while end - start > max_chars:
        stop = start + max_chars
        edges = [x.start() for x in _GRAPHEME.finditer(text, start, stop + 1)][1:] or [stop]
        stop = next((edge for edge in reversed(edges) if text[edge].isspace()), edges[-1])
        yield from ((start + a, start + b) for a, b in cut(text[start:stop], []))
        start = stop
    yield from ((start + a, start + b) for a, b in cut(text[start:end], []))


def _check(max_chars: int, least: int) -> None:
    if max_chars < least:
        raise InputError(f"max_chars must be {least} or more, not {max_chars}")
