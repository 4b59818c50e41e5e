"""Treebanks with the words, tags and syntax of each text."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from allennlp.data import DatasetReader, Instance
from allennlp.data.fields import MetadataField
from overrides import overrides

from cdp_allennlp.core.errors import InputError
from cdp_allennlp.core.tree import Document
from cdp_allennlp.core.words import Word, locate_words
from cdp_allennlp.dataset_readers.document_field import DocumentField
from cdp_allennlp.dataset_readers.treebank import TreebankReader
from cdp_allennlp.dataset_readers.words_field import WordsField
from cdp_allennlp.formats.conllu import CONLLU_SUFFIXES, read_conllu_file
from cdp_allennlp.formats.corpora import checkout_conllu
from cdp_allennlp.formats.files import find_files
from cdp_allennlp.formats.inputs import document_id
from cdp_allennlp.formats.splits import files_of_part


def instance_of(
    document: Document, words: Sequence[Word] | None, hints: np.ndarray | None = None
) -> Instance:
    fields: dict[str, Any] = {"documents": DocumentField(document)}
    if hints is not None:
        fields["hints"] = MetadataField(hints)
    return Instance(fields if words is None else fields | {"words": WordsField(words)})


@DatasetReader.register("cdp_treebank_with_words")
class WordsReader(TreebankReader):
    """As `cdp_treebank`, and finds each tree's words in CoNLL-U, by `# newdoc id` or file name.

    The CoNLL-U lies beside the tree's file under the same name, or in the same checkout of GUM or
    GCDT, or else in `conllu`: a file, folder or glob. It must spell the tree's text.
    """

    def __init__(self, conllu: str | None = None, **kwargs: Any) -> None:
        if kwargs.get("paragraphs"):
            raise InputError("the reader cannot match CoNLL-U with `paragraphs`; leave that out")
        super().__init__(**kwargs)
        self._conllu = conllu

    @overrides(check_signature=False)
    def _read(self, file_path: str) -> Iterable[Instance]:
        documents = self.read_documents(str(file_path))
        found = dict(self._words_near(files_of_part(str(file_path), self.suffixes)))
        if self._conllu and any(str(document.id) not in found for document in documents):
            found = dict(self._words_in(find_files(self._conllu, CONLLU_SUFFIXES))) | found
        for document in documents:
            if str(document.id) not in found:
                raise InputError(
                    f"{file_path}: tree {document.id} has no CoNLL-U; put {document.id}.conllu "
                    "beside it, or name its folder as the reader's `conllu`"
                )
            file, words = found[str(document.id)]
            try:
                locate_words(document.text, words)
            except InputError as error:
                raise InputError(f"{file} does not match tree {document.id}: {error}") from None
            yield self.text_to_instance(document, words)

    @overrides(check_signature=False)
    def text_to_instance(self, document: Document, words: Sequence[Word] | None = None) -> Instance:
        return instance_of(document, words)

    def _words_near(self, trees: Sequence[Path]) -> Iterator[tuple[str, tuple[Path, list[Word]]]]:
        for tree in trees:
            stems = tree.stem, document_id(tree)
            beside = (tree.with_name(stem + suffix) for stem in stems for suffix in CONLLU_SUFFIXES)
            if file := next(filter(Path.is_file, beside), None) or checkout_conllu(tree):
                yield from self._words_in([file])

    def _words_in(self, files: Sequence[Path]) -> Iterator[tuple[str, tuple[Path, list[Word]]]]:
        for file in files:
            documents = read_conllu_file(file, self._encoding, self._limits)
            for name, words in documents.items():
                if name is not None:
                    yield name, (file, words)
                if len(documents) == 1:
                    yield document_id(file), (file, words)
