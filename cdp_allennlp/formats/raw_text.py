"""Putting a treebank's trees back over the text that a user would have.

GCDT's trees have gold word spaces and no paragraphs. A model that trained on them as they are
would be handed part of the answer, and would never see a line break.
"""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from cdp_allennlp.core.errors import InputError
from cdp_allennlp.core.limits import DEFAULT_LIMITS, Limits
from cdp_allennlp.core.text import remove_word_spaces
from cdp_allennlp.core.tree import Document
from cdp_allennlp.formats.corpora import checkout_text
from cdp_allennlp.formats.failure import Failure
from cdp_allennlp.formats.files import find_files
from cdp_allennlp.formats.inputs import read_requests, read_trees


class RawTexts:
    """`path` names JSON lines with `id` and `text`, or `<id>.txt` files: a file, folder or glob."""

    def __init__(self, path: str | None = None) -> None:
        self._path = path

    def load(self) -> None:
        """Read the named texts now, so that a fault in them is not blamed on a tree."""
        _ = self._texts

    def read_trees(
        self, file: Path, encoding: str | None = None, limits: Limits = DEFAULT_LIMITS
    ) -> Iterator[Document | Failure]:
        for item in read_trees(file, encoding, limits):
            try:
                yield self._align(item, file) if isinstance(item, Document) else item
            except InputError as error:
                yield Failure(f"tree {item.id}: {error}", item.id, str(file))

    def _align(self, document: Document, file: Path) -> Document:
        """Use the named raw text, else that of the checkout which holds `file`, else the
        tree's own text without its word spaces."""
        text = self._texts.get(str(document.id)) or checkout_text(file)
        if text is None and self._path:
            raise InputError(f"{self._path} has no raw text with that id")
        if text is None:
            text = remove_word_spaces(document.text)
        try:
            return document.with_text(text)
        except InputError as error:
            raise InputError(f"the raw text differs from the tree's: {error}") from None

    @cached_property
    def files(self) -> list[Path]:
        return find_files(self._path, (".txt", ".json", ".jsonl")) if self._path else []

    @cached_property
    def _texts(self) -> dict[str, str]:
        texts = {}
        for file in self.files:
            for item in read_requests(file):
                if isinstance(item, Failure):
                    raise InputError(str(item))
                texts[str(item.id)] = item.text
        return texts
