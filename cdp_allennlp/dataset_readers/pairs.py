"""Unlabelled pairs as instances."""

from collections.abc import Iterable
from typing import Any

from allennlp.data import DatasetReader, Instance
from allennlp.data.fields import MetadataField
from overrides import overrides

from cdp_allennlp.core.pairs import Pair
from cdp_allennlp.dataset_readers.reporting import usable
from cdp_allennlp.formats.encodings import check_encoding
from cdp_allennlp.formats.files import find_files
from cdp_allennlp.formats.pairs import PAIR_SUFFIXES, read_pairs


@DatasetReader.register("cdp_pairs")
class PairReader(DatasetReader):
    """Reads a file, a folder or a glob, in any format that `cdp paraphrase` reads or writes."""

    def __init__(self, encoding: str | None = None, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self._encoding = check_encoding(encoding) if encoding else None

    @overrides(check_signature=False)
    def _read(self, file_path: str) -> Iterable[Instance]:
        return map(self.text_to_instance, self.read_pairs(str(file_path)))

    @overrides(check_signature=False)
    def text_to_instance(self, pair: Pair) -> Instance:
        return Instance({"pairs": MetadataField(pair)})

    def read_pairs(self, path: str) -> list[Pair]:
        files = find_files(path, PAIR_SUFFIXES)
        items = (item for file in files for item in read_pairs(file, self._encoding))
        return usable(items, path, "pairs")
