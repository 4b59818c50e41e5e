"""A whole document as one field. Models tokenise for themselves, as they must when parsing."""

from collections.abc import Iterable
from typing import Any, cast

from allennlp.data import Instance, Vocabulary
from allennlp.data.fields import MetadataField
from overrides import overrides

from cdp_allennlp.core.binarise import binarise
from cdp_allennlp.core.labelling import NUCLEARITIES, LabelSet
from cdp_allennlp.core.tree import Document


def _namespace(nuclearity: str) -> str:
    return f"{nuclearity}_labels"


class DocumentField(MetadataField[Any]):
    """Counts each relation under the nuclearities that it has in either binarisation."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)

    @overrides(check_signature=False)
    def count_vocab_items(self, counter: dict[str, dict[str, int]]) -> None:
        nodes = self.metadata.nodes
        for label in [*binarise(nodes, "left").values(), *binarise(nodes, "right").values()]:
            counter[_namespace(label.nuclearity)][label.relation] += 1

    def __len__(self) -> int:
        return len(self.metadata.text)

    def __str__(self) -> str:
        return f"DocumentField({self.metadata.id!r})"


def content(instance: Instance, name: str) -> Any:
    """What a metadata field holds, or `None` if there is no such field."""
    return cast(MetadataField[Any], instance[name]).metadata if name in instance else None


def labels_in(vocab: Vocabulary) -> LabelSet:
    return LabelSet(
        (nuclearity, relation)
        for nuclearity in NUCLEARITIES
        for relation in vocab.get_token_to_index_vocabulary(_namespace(nuclearity))
    )


def vocabulary_of(pairs: Iterable[tuple[str, str]]) -> Vocabulary:
    vocab = Vocabulary()
    for nuclearity, relation in pairs:
        vocab.add_token_to_namespace(relation, _namespace(nuclearity))
    return vocab
