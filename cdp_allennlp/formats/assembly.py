"""Building a document bottom-up from the nuclei and satellites of an RST file."""

from collections import Counter
from collections.abc import Sequence

from cdp_allennlp.core.errors import InputError
from cdp_allennlp.core.text import Span, join_edus, locate
from cdp_allennlp.core.tree import Document, Node

Unit = tuple[Span, str]
"""A range of EDUs, and its relation to its parent."""


class Assembly:
    def __init__(self) -> None:
        self._nodes: list[Node] = []

    def join(self, nuclei: Sequence[Unit]) -> Span:
        """A node has one relation: where the nuclei disagree, the commonest, then the first."""
        nuclei = sorted(nuclei)
        if len(nuclei) == 1:
            return nuclei[0][0]
        relation = Counter(relation for _, relation in nuclei).most_common(1)[0][0]
        return self._add([span for span, _ in nuclei], "N" * len(nuclei), relation)

    def attach(self, nucleus: Span, satellites: Sequence[Unit]) -> Span:
        """One node for each satellite, from the inside out, those after the nucleus first."""
        after = sorted(unit for unit in satellites if unit[0] > nucleus)
        before = sorted((unit for unit in satellites if unit[0] <= nucleus), reverse=True)
        for span, relation in after:
            nucleus = self._add([nucleus, span], "NS", relation)
        for span, relation in before:
            nucleus = self._add([span, nucleus], "SN", relation)
        return nucleus

    def document(self, edus: Sequence[str], id: str | None) -> Document:
        text = join_edus(edus)
        return Document.build(text, locate(text, edus), self._nodes, id)

    def _add(self, children: list[Span], nuclearity: str, relation: str) -> Span:
        for (_, end), (start, _) in zip(children, children[1:], strict=False):
            if end != start:
                raise InputError(
                    f"{relation} joins units that are not adjacent: one ends with EDU {end}, "
                    f"and the next starts with EDU {start + 1}"
                )
        self._nodes.append(Node(tuple(children), nuclearity, relation))
        return self._nodes[-1].edus
