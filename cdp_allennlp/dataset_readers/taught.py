"""A treebank and unlabelled texts, with what a larger model makes of each."""

import logging
from collections.abc import Iterable, Iterator
from typing import Any

from allennlp.data import DatasetReader, Instance
from allennlp.data.fields import MetadataField
from overrides import overrides

from cdp_allennlp.core.text import visible
from cdp_allennlp.core.tree import Document
from cdp_allennlp.core.words import Word
from cdp_allennlp.dataset_readers.document_field import content
from cdp_allennlp.dataset_readers.reporting import usable
from cdp_allennlp.dataset_readers.with_words import instance_of
from cdp_allennlp.formats.failure import Failure
from cdp_allennlp.formats.inputs import TEXT_SUFFIXES, find_inputs, read_requests
from cdp_allennlp.runtime.teacher import Teacher

logger = logging.getLogger(__name__)


@DatasetReader.register("cdp_taught")
class TaughtReader(DatasetReader):
    """Gives each tree of the reader `treebank` the `teacher`'s vectors, for a model's `imitator`.

    `texts` names unlabelled text, which gets the teacher's trees as well. `directory` keeps the
    teacher's work for later runs.
    """

    def __init__(
        self,
        treebank: DatasetReader,
        teacher: str,
        texts: str | None = None,
        directory: str | None = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        self._treebank = treebank
        self._teacher = teacher, directory
        self._texts = texts

    @overrides(check_signature=False)
    def _read(self, file_path: str) -> Iterable[Instance]:
        golds, texts = list(self._treebank.read(file_path)), self._unlabelled()
        teacher = Teacher(*self._teacher)
        logger.info("The teacher reads %d trees and %d unlabelled texts", len(golds), len(texts))
        for gold in golds:
            hints = teacher.lesson(content(gold, "documents").text).hints
            yield Instance({**gold.fields, "hints": MetadataField(hints)})
        no_words: list[Word] | None = [] if golds and "words" in golds[0] else None
        for text in texts:
            lesson = teacher.lesson(text)
            yield instance_of(lesson.tree, no_words, lesson.hints)

    @overrides(check_signature=False)
    def text_to_instance(self, document: Document) -> Instance:
        return instance_of(document, None)

    def _unlabelled(self) -> list[str]:
        return usable(self._read_texts(self._texts), self._texts, "texts") if self._texts else []

    def _read_texts(self, pattern: str) -> Iterator[str | Failure]:
        for file in find_inputs([pattern], TEXT_SUFFIXES):
            for item in read_requests(file):
                if isinstance(item, Failure):
                    yield item
                elif visible(item.text):
                    yield item.text
