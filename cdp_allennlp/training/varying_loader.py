"""A data loader that shows the treebank in another shape each epoch."""

import math
import random
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from typing import Any

from allennlp.data import DataLoader, DatasetReader, Instance, TensorDict
from overrides import overrides

from cdp_allennlp.core.errors import InputError
from cdp_allennlp.core.passages import passage, random_passages, without_line_breaks
from cdp_allennlp.core.text import Span, visible_offsets
from cdp_allennlp.core.tree import Document
from cdp_allennlp.core.words import word_ranges
from cdp_allennlp.dataset_readers.document_field import content
from cdp_allennlp.dataset_readers.with_words import instance_of
from cdp_allennlp.training.repeating_loader import RepeatingDataLoader


@DataLoader.register("cdp_varying")
class VaryingDataLoader(RepeatingDataLoader):
    """As `cdp_repeating`. With `passage_characters`, it cuts each document into passages of about
    that length, at new places each epoch: an encoder learns far more from many small updates than
    from one a document. A share `unbroken` of the texts lose their line breaks."""

    def __init__(
        self,
        reader: DatasetReader,
        data_path: str,
        passage_characters: int | None = None,
        unbroken: float = 0.0,
        **kwargs: Any,
    ) -> None:
        if passage_characters is not None and passage_characters < 1:
            raise InputError(f"passage_characters must be 1 or more, not {passage_characters}")
        if not 0 <= unbroken <= 1:
            raise InputError(f"unbroken is a share from 0 to 1, not {unbroken}")
        self._batch_size: int = kwargs.get("batch_size") or 0
        if not self._batch_size:
            raise InputError("the cdp_varying data loader needs a batch_size")
        self._passage_characters = passage_characters
        self._unbroken = unbroken
        self._chance = random.Random(random.getrandbits(32))
        self._texts_an_epoch = 0
        super().__init__(reader, data_path, **kwargs)

    @overrides
    def _batches(self) -> int:
        self._texts_an_epoch = self._texts_an_epoch or sum(
            len(self._ranges(content(instance, "documents"))) for instance in self.iter_instances()
        )
        return math.ceil(self._texts_an_epoch / self._batch_size)

    @overrides(check_signature=False)
    def _instances_to_batches(
        self, instance_iterator: Iterable[Instance], move_to_device: bool
    ) -> Iterator[TensorDict]:
        varied = (new for instance in instance_iterator for new in self._vary(instance))
        return super()._instances_to_batches(varied, move_to_device)

    def _ranges(self, document: Document) -> list[Span]:
        characters = self._passage_characters or len(document.text)
        return random_passages(document, characters, self._chance)

    def _vary(self, instance: Instance) -> Iterator[Instance]:
        document, words = content(instance, "documents"), content(instance, "words")
        ranges = word_ranges(document, words) if words else []
        hints, offsets = content(instance, "hints"), visible_offsets(document.text)
        for start, end in self._ranges(document):
            part = passage(document, (start, end))
            if self._chance.random() < self._unbroken:
                part = without_line_breaks(part)
            first, last = (bisect_left(offsets, x) for x in document.characters((start, end)))
            yield instance_of(
                part,
                words and words[ranges[start][0] : ranges[end - 1][1]],
                None if hints is None else hints[first:last],
            )
