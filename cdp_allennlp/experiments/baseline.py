"""What a parser must beat: right-branching trees with the commonest label."""

from collections import Counter
from collections.abc import Iterable

from cdp_allennlp.core.binarise import binarise
from cdp_allennlp.core.tree import Document, Node


class RightBranching:
    def __init__(self, training: Iterable[Document]) -> None:
        labels = (
            label for document in training for label in binarise(document.nodes, "right").values()
        )
        self.label = Counter((label.nuclearity, label.relation) for label in labels).most_common(1)[
            0
        ][0]

    def __call__(self, segmented: Document) -> Document:
        size = len(segmented.edus)
        return segmented.with_nodes(
            Node(((start, start + 1), (start + 1, size)), *self.label) for start in range(size - 1)
        )
