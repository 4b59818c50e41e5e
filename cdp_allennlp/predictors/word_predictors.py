"""`allennlp predict` for the models that read words: each record holds its text's CoNLL-U."""

from collections.abc import Sequence
from typing import Any, cast

from allennlp.common.util import JsonDict
from allennlp.data import Instance
from allennlp.predictors import Predictor
from overrides import overrides

from cdp_allennlp.core.errors import InputError
from cdp_allennlp.core.tree import Document
from cdp_allennlp.core.words import Word, locate_words, sentences_of
from cdp_allennlp.dataset_readers.document_field import content
from cdp_allennlp.formats import jsonl
from cdp_allennlp.formats.conllu import read_conllu
from cdp_allennlp.models.biaffine import Biaffine
from cdp_allennlp.models.word_parser import WordParser
from cdp_allennlp.predictors.records import RecordPredictor


def _words(record: JsonDict) -> list[Word]:
    if not isinstance(record.get("conllu"), str):
        raise InputError('this model needs "conllu": the words and tags, as a string of CoNLL-U')
    try:
        return [word for words in read_conllu(record["conllu"]).values() for word in words]
    except InputError as error:
        raise InputError(f'in "conllu", {error}') from None


@Predictor.register("cdp_word_parser")
class WordParserPredictor(RecordPredictor[tuple[Document, Sequence[Word]]]):
    """Takes `edus` and `conllu`, and gives a tree."""

    @overrides(check_signature=False)
    def from_record(self, record: JsonDict) -> tuple[Document, Sequence[Word]]:
        request = jsonl.to_request(record)
        if request.edus is None:
            raise InputError('this model does not segment; give it "edus" and "conllu"')
        document = Document.build(request.text, request.edus, id=request.id)
        words = _words(record) if document.edus else []
        try:
            locate_words(document.text, words)
        except InputError as error:
            raise InputError(f'"conllu" does not match the text: {error}') from None
        return document, words

    @overrides(check_signature=False)
    def from_instance(self, instance: Instance) -> tuple[Document, Sequence[Word]]:
        return content(instance, "documents"), content(instance, "words")

    @overrides(check_signature=False)
    def answer(self, questions: Sequence[tuple[Document, Sequence[Word]]]) -> list[JsonDict]:
        filled = [question for question in questions if question[1]]
        model = cast(WordParser, self._model)
        trees = iter(model.parse(*zip(*filled, strict=True)) if filled else ())
        return [(next(trees) if words else blank).to_json() for blank, words in questions]


@Predictor.register("cdp_dependencies")
class DependencyPredictor(RecordPredictor[tuple[Any, Sequence[Word]]]):
    """Takes `conllu`, and gives `sentences`: lists of words, each with its head and relation."""

    @overrides(check_signature=False)
    def from_record(self, record: JsonDict) -> tuple[Any, Sequence[Word]]:
        return record.get("id"), _words(record)

    @overrides(check_signature=False)
    def from_instance(self, instance: Instance) -> tuple[Any, Sequence[Word]]:
        sentence = content(instance, "metadata")
        tagged = enumerate(zip(sentence["words"], sentence["pos"], strict=True), 1)
        return None, [Word(number, form, form, tag) for number, (form, tag) in tagged]

    @overrides(check_signature=False)
    def answer(self, questions: Sequence[tuple[Any, Sequence[Word]]]) -> list[JsonDict]:
        parse = cast(Biaffine, self._model).parse
        return [
            {"id": id, "sentences": [[x._asdict() for x in s] for s in parse(sentences_of(words))]}
            for id, words in questions
        ]
