"""CoNLL-U as instances for the biaffine parser, one a sentence."""

from collections.abc import Iterable, Sequence
from typing import Any

from allennlp.data import DatasetReader, Instance, Token
from allennlp.data.fields import MetadataField, SequenceLabelField, TextField
from allennlp.data.token_indexers import SingleIdTokenIndexer
from overrides import overrides

from cdp_allennlp.core.errors import InputError
from cdp_allennlp.core.words import TAGS, Word, sentences_of
from cdp_allennlp.dataset_readers.reporting import warn_of_sample
from cdp_allennlp.formats.conllu import CONLLU_SUFFIXES, read_conllu_file
from cdp_allennlp.formats.encodings import check_encoding
from cdp_allennlp.formats.splits import files_of_part, trees_of_part

_INDEXERS: dict[str, Any] = {"tokens": SingleIdTokenIndexer(lowercase_tokens=True)}
# allennlp-models fixes this namespace's name, and AllenNLP would advise another.
SequenceLabelField._already_warned_namespaces.add(TAGS)


def sentence_instance(sentence: Sequence[Word], with_syntax: bool = False) -> Instance:
    forms, tags = [word.form for word in sentence], [word.tag for word in sentence]
    text = TextField([Token(form) for form in forms], _INDEXERS)
    fields: dict[str, Any] = {
        "words": text,
        "pos_tags": SequenceLabelField(tags, text, TAGS),
        "metadata": MetadataField({"words": forms, "pos": tags}),
    }
    if with_syntax:
        relations = [str(word.relation) for word in sentence]
        fields["head_tags"] = SequenceLabelField(relations, text, "head_tags")
        heads = [word.head or 0 for word in sentence]
        fields["head_indices"] = SequenceLabelField(heads, text, "head_index_tags")
    return Instance(fields)


@DatasetReader.register("cdp_conllu")
class DependencyReader(DatasetReader):
    """Reads a file, a folder or a glob. `PATH#train`, `#validation` and `#test` choose documents
    as `cdp_treebank` does, so that in GUM's `dep` they are the corpus's own splits."""

    def __init__(
        self,
        encoding: str | None = None,
        validation_share: float = 0.1,
        validation_seed: int = 0,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        self._encoding = check_encoding(encoding) if encoding else None
        self._validation = validation_share, validation_seed

    @overrides(check_signature=False)
    def _read(self, file_path: str) -> Iterable[Instance]:
        path = str(file_path)
        files = files_of_part(path, CONLLU_SUFFIXES)
        warn_of_sample(path, files)
        documents = [
            (file, words)
            for file in files
            for words in read_conllu_file(file, self._encoding).values()
        ]
        for file, words in trees_of_part(path, files, documents, *self._validation):
            for number, sentence in enumerate(sentences_of(words), 1):
                if bare := [word.number for word in sentence if word.head is None]:
                    raise InputError(f"{file}: word {bare[0]} of sentence {number} has no head")
                yield self.text_to_instance(sentence)

    @overrides(check_signature=False)
    def text_to_instance(self, sentence: Sequence[Word]) -> Instance:
        return sentence_instance(sentence, all(word.head is not None for word in sentence))
