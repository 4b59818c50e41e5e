"""The words of a document as one field."""

from collections.abc import Sequence
from typing import Any

from allennlp.data.fields import MetadataField
from overrides import overrides

from cdp_allennlp.core.words import ARCS, LEMMAS, TAGS, Word


class WordsField(MetadataField[Any]):
    def __init__(self, words: Sequence[Word]) -> None:
        super().__init__(words)

    @overrides(check_signature=False)
    def count_vocab_items(self, counter: dict[str, dict[str, int]]) -> None:
        for word in self.metadata:
            counter[LEMMAS][word.key] += 1
            counter[TAGS][word.tag] += 1
            counter[ARCS][word.arc] += 1

    def __str__(self) -> str:
        return f"WordsField of {len(self.metadata)} words"
