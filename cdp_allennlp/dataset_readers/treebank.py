"""Treebanks as instances, one a tree."""

from collections.abc import Iterable
from typing import Any, ClassVar

from allennlp.data import DatasetReader, Instance
from overrides import overrides

from cdp_allennlp.core.errors import InputError
from cdp_allennlp.core.limits import Limits
from cdp_allennlp.core.paragraphs import paragraph_trees
from cdp_allennlp.core.relations import scheme_of
from cdp_allennlp.core.tree import Document
from cdp_allennlp.dataset_readers.document_field import DocumentField
from cdp_allennlp.dataset_readers.reporting import usable, warn_of_sample
from cdp_allennlp.formats.encodings import check_encoding
from cdp_allennlp.formats.failure import Failure
from cdp_allennlp.formats.inputs import TREE_SUFFIXES
from cdp_allennlp.formats.raw_text import RawTexts
from cdp_allennlp.formats.splits import files_of_part, split_path, trees_of_part


@DatasetReader.register("cdp_treebank")
class TreebankReader(DatasetReader):
    """Reads a file, a folder or a glob, in any format that `cdp convert` reads.

    `PATH#validation` is a seeded `validation_share` of the trees, and `PATH#train` the rest;
    CDTB-14's test articles are in neither, but in `PATH#test`. With `paragraphs`, a document's
    tree is cut into trees that each stay within one paragraph.
    `labels` is `fine` or `coarse`. `raw_text` names the texts to lay the trees over: see
    `RawTexts`. A tree that cannot be read is named in a warning, and counted.
    """

    suffixes: ClassVar[tuple[str, ...]] = TREE_SUFFIXES

    def __init__(
        self,
        labels: str = "fine",
        raw_text: str | None = None,
        encoding: str | None = None,
        validation_share: float = 0.1,
        validation_seed: int = 0,
        paragraphs: bool = False,
        max_bytes: int = Limits.max_bytes,
        max_depth: int = Limits.max_depth,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        if labels not in ("fine", "coarse"):
            raise InputError(f"the reader's labels are fine or coarse, not {labels!r}")
        if not 0 < validation_share < 1:
            raise InputError(f"validation_share must lie between 0 and 1, not {validation_share}")
        self._coarse = labels == "coarse"
        self._limits = Limits(max_bytes=max_bytes, max_depth=max_depth)
        self._paragraphs = paragraphs
        self._raw_texts = RawTexts(raw_text)
        self._encoding = check_encoding(encoding) if encoding else None
        self._validation_share = validation_share
        self._validation_seed = validation_seed

    @overrides(check_signature=False)
    def _read(self, file_path: str) -> Iterable[Instance]:
        return map(self.text_to_instance, self.read_documents(str(file_path)))

    @overrides(check_signature=False)
    def text_to_instance(self, document: Document) -> Instance:
        return Instance({"documents": DocumentField(document)})

    def read_documents(self, path: str) -> list[Document]:
        pattern, files = split_path(path)[0], files_of_part(path, self.suffixes)
        warn_of_sample(pattern, files)
        self._raw_texts.load()
        items = (
            item
            for file in files
            for item in self._raw_texts.read_trees(file, self._encoding, self._limits)
        )
        documents = usable((i for i in items if isinstance(i, Failure) or i.edus), pattern, "trees")
        if self._coarse:
            documents = list(map(scheme_of(documents).coarsen, documents))
        if self._paragraphs:
            documents = usable(
                (t for d in documents for t in paragraph_trees(d)), pattern, "paragraph trees"
            )
        return trees_of_part(path, files, documents, self._validation_share, self._validation_seed)


@DatasetReader.register("cdp_cdtb")
class CdtbReader(TreebankReader):
    """Takes only CDTB-14 files from a folder."""

    suffixes = (".xml", ".csv")


@DatasetReader.register("cdp_rs3")
class Rs3Reader(TreebankReader):
    """Takes only rs3 and rs4 files from a folder."""

    suffixes = (".rs3", ".rs4")


@DatasetReader.register("cdp_dis")
class DisReader(TreebankReader):
    """Takes only .dis files from a folder."""

    suffixes = (".dis",)
