"""The discourse tree: immutable, multiway and flat, so that depth is never a problem."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from cdp_allennlp.core.diagram import draw_svg
from cdp_allennlp.core.errors import InputError
from cdp_allennlp.core.extracts import Chunk, chunk, summarise
from cdp_allennlp.core.text import Span, locate, visible

FORMAT_VERSION = 1


@dataclass(frozen=True, slots=True)
class Edu:
    """An elementary discourse unit: `text[start:end]` of its document."""

    start: int
    end: int
    text: str


@dataclass(frozen=True, slots=True)
class Node:
    """A relation among adjacent ranges of EDUs, each a nucleus (N) or a satellite (S)."""

    children: tuple[Span, ...]
    nuclearity: str
    relation: str
    confidence: float | None = None

    def __post_init__(self) -> None:
        if len(self.children) < 2:
            raise InputError("a node needs two or more children")
        place = f"the node over EDUs {list(self.edus)}"
        ends = [self.children[0][0], *(end for _, end in self.children)]
        if any(
            not at == start < end for at, (start, end) in zip(ends, self.children, strict=False)
        ):
            raise InputError(f"{place} has children that are empty or not adjacent")
        if len(self.nuclearity) != len(self.children) or self.nuclearity.strip("NS"):
            raise InputError(f"{place} needs N or S for each child, not {self.nuclearity!r}")
        if "N" not in self.nuclearity:
            raise InputError(f"{place} has no nucleus")

    @property
    def edus(self) -> Span:
        return self.children[0][0], self.children[-1][1]

    @property
    def nuclei(self) -> list[Span]:
        return [c for c, role in zip(self.children, self.nuclearity, strict=True) if role == "N"]

    @property
    def satellites(self) -> list[Span]:
        return [c for c, role in zip(self.children, self.nuclearity, strict=True) if role == "S"]

    def to_json(self) -> dict[str, Any]:
        record = {
            "edus": list(self.edus),
            "children": [list(child) for child in self.children],
            "nuclearity": self.nuclearity,
            "relation": self.relation,
        }
        return record if self.confidence is None else {**record, "confidence": self.confidence}


@dataclass(frozen=True, slots=True)
class Document:
    """A text, its EDUs and its tree.

    `nodes` is in pre-order, root first. It is empty when there are fewer than two EDUs, or
    when the text has only been segmented. `id` is any JSON value.
    """

    text: str
    edus: tuple[Edu, ...] = ()
    nodes: tuple[Node, ...] = ()
    id: Any = None

    @classmethod
    def build(
        cls, text: str, edus: Iterable[Span], nodes: Iterable[Node] = (), id: Any = None
    ) -> "Document":
        """Make a document from character spans, and nodes in any order."""
        return cls(
            text,
            tuple(Edu(start, end, text[start:end]) for start, end in edus),
            tuple(sorted(nodes, key=lambda node: (node.edus[0], -node.edus[1]))),
            id,
        )

    def __post_init__(self) -> None:
        self._check_edus()
        if self.nodes:
            self._check_nodes()

    def _check_edus(self) -> None:
        done = 0
        for number, edu in enumerate(self.edus, 1):
            if not done <= edu.start < edu.end <= len(self.text):
                raise InputError(f"EDU {number} is empty, out of order or outside the text")
            if edu.text != self.text[edu.start : edu.end]:
                raise InputError(f"EDU {number} is not the text at [{edu.start}, {edu.end})")
            if not visible(edu.text):
                raise InputError(f"EDU {number} is blank")
            if visible(self.text[done : edu.start]):
                raise InputError(f"no EDU covers the text at [{done}, {edu.start})")
            done = edu.end
        if visible(self.text[done:]):
            raise InputError(f"no EDU covers the text from offset {done}")

    def _check_nodes(self) -> None:
        expected = [(0, len(self.edus))]
        for node in self.nodes:
            if not expected:
                raise InputError(f"the node over EDUs {list(node.edus)} has no place in the tree")
            if node.edus != expected[-1]:
                raise InputError(
                    f"expected a node over EDUs {list(expected[-1])}, found {list(node.edus)}"
                )
            expected.pop()
            expected.extend((a, b) for a, b in reversed(node.children) if b - a > 1)
        if expected:
            raise InputError(f"no node joins EDUs {list(expected[-1])}")

    @property
    def edu_spans(self) -> list[Span]:
        return [(edu.start, edu.end) for edu in self.edus]

    def characters(self, edus: Span) -> Span:
        """The character span of a range of EDUs."""
        return self.edus[edus[0]].start, self.edus[edus[1] - 1].end

    def text_of(self, edus: Span) -> str:
        return self.text[slice(*self.characters(edus))]

    def depths(self) -> dict[Span, int]:
        """For each range of EDUs in the tree. The root's is 0."""
        depths = {(0, len(self.edus)): 0}
        for node in self.nodes:
            depths |= dict.fromkeys(node.children, depths[node.edus] + 1)
        return depths

    def heads(self) -> dict[Span, int]:
        """For each EDU and node, the EDU that its first nuclei lead down to."""
        heads = {(index, index + 1): index for index in range(len(self.edus))}
        for node in reversed(self.nodes):
            heads[node.edus] = heads[node.nuclei[0]]
        return heads

    def summary(self, max_chars: int) -> str:
        """The most nuclear EDUs that fit, in the text's order. Parts of one unit stay together."""
        return summarise(self, max_chars)

    def chunks(self, max_chars: int) -> list[Chunk]:
        """The text in pieces that fit, cut at the highest boundaries of the tree."""
        return chunk(self, max_chars)

    def _repr_html_(self) -> str:
        """What Jupyter shows."""
        return f'<div style="overflow: auto; max-height: 80vh">{draw_svg(self)}</div>'

    def with_text(self, text: str) -> "Document":
        """The same tree over a text that differs only in white space."""
        spans = locate(text, [edu.text for edu in self.edus])
        return Document.build(text, spans, self.nodes, self.id)

    def with_nodes(self, nodes: Iterable[Node]) -> "Document":
        return Document.build(self.text, self.edu_spans, nodes, self.id)

    def with_id(self, id: Any) -> "Document":
        return replace(self, id=id)

    def to_json(self) -> dict[str, Any]:
        return {
            "format": FORMAT_VERSION,
            "id": self.id,
            "text": self.text,
            "edus": [{"start": e.start, "end": e.end, "text": e.text} for e in self.edus],
            "nodes": [node.to_json() for node in self.nodes],
        }
