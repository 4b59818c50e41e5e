"""Cutting a document's tree into trees the size of a paragraph, the unit of CDTB."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, groupby

from cdp_allennlp.core.breaks import Break, breaks_before
from cdp_allennlp.core.tree import Document, Node


def paragraph_trees(document: Document) -> list[Document]:
    """The largest subtrees that stay within one line of the text, with ids `ID-1`, `ID-2`, ...

    No node is invented, so a paragraph that is not a subtree gives several trees, and an EDU
    that has no relation within its paragraph gives none. Neighbouring children of a multiway
    node count as a subtree.
    """
    breaks = breaks_before(document.text, [edu.start for edu in document.edus])
    lines = list(accumulate(int(kind >= Break.LINE) for kind in breaks))
    if document.nodes and lines[0] == lines[-1]:
        return [document]
    crossing = [n for n in document.nodes if lines[n.edus[0]] != lines[n.edus[1] - 1]]
    tops = sorted(top for node in crossing for top in _within_lines(node, lines))
    trees = [_subtree(document, start, end, root) for start, end, root in tops]
    return [tree.with_id(f"{document.id}-{number}") for number, tree in enumerate(trees, 1)]


def _within_lines(node: Node, lines: list[int]) -> Iterator[tuple[int, int, Node | None]]:
    children = zip(node.children, node.nuclearity, strict=True)
    for (first, last), group in groupby(children, lambda c: (lines[c[0][0]], lines[c[0][1] - 1])):
        if first != last:
            continue
        spans, letters = zip(*group, strict=True)
        if len(spans) > 1 and "N" in letters:
            yield (
                spans[0][0],
                spans[-1][1],
                replace(node, children=spans, nuclearity="".join(letters)),
            )
        else:
            yield from ((start, end, None) for start, end in spans if end - start > 1)


def _subtree(document: Document, start: int, end: int, root: Node | None) -> Document:
    low, high = (bisect_left(document.nodes, at, key=lambda n: n.edus[0]) for at in (start, end))
    nodes = [node for node in document.nodes[low:high] if node.edus[1] <= end]
    first, last = document.characters((start, end))
    return Document.build(
        document.text[first:last],
        [(edu.start - first, edu.end - first) for edu in document.edus[start:end]],
        [
            replace(node, children=tuple((a - start, b - start) for a, b in node.children))
            for node in ([root, *nodes] if root else nodes)
        ],
    )
