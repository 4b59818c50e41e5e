"""Treebanks as instances, one a tree."""

import logging
import random
from collections.abc import Iterable
from pathlib import Path
from typing import Any, ClassVar

from allennlp.data import DatasetReader, Instance
from overrides import overrides

from cdp_allennlp.core.errors import InputError
from cdp_allennlp.core.relations import scheme_of
from cdp_allennlp.core.tree import Document
from cdp_allennlp.dataset_readers.document_field import DocumentField
from cdp_allennlp.formats.failure import Failure
from cdp_allennlp.formats.files import check_encoding, find_files
from cdp_allennlp.formats.inputs import TREE_SUFFIXES
from cdp_allennlp.formats.raw_text import RawTexts
from cdp_allennlp.formats.terminal import printable

logger = logging.getLogger(__name__)

_HELD_OUT_FOLDERS = {"dev", "validate", "test", "double"}
_SAMPLE_MARKER = "SAMPLE.md"


@DatasetReader.register("cdp_treebank")
class TreebankReader(DatasetReader):
    """Reads a file, a folder or a glob, in any format that `cdp convert` reads.

    `PATH#validation` is a seeded `validation_share` of the trees, and `PATH#train` the rest.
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
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        if labels not in ("fine", "coarse"):
            raise InputError(f"the reader's labels are fine or coarse, not {labels!r}")
        if not 0 < validation_share < 1:
            raise InputError(f"validation_share must lie between 0 and 1, not {validation_share}")
        self._coarse = labels == "coarse"
        self._raw_texts = RawTexts(raw_text)
        self._encoding = check_encoding(encoding) if encoding else None
        self._validation_share = validation_share
        self._validation_seed = validation_seed

    @overrides(check_signature=False)
    def _read(self, file_path: str) -> Iterable[Instance]:
        return map(self.text_to_instance, self.read_documents(str(file_path)))

    @overrides(check_signature=False)
    def text_to_instance(self, document: Document) -> Instance:  # type: ignore[override]
        return Instance({"documents": DocumentField(document)})

    def read_documents(self, path: str) -> list[Document]:
        pattern, _, part = path.rpartition("#")
        if not pattern or part not in ("train", "validation"):
            pattern, part = path, ""
        files = find_files(pattern, self.suffixes)
        _refuse_mixed_splits(pattern, files)
        if any((file.parent.parent / _SAMPLE_MARKER).exists() for file in files):
            logger.warning(
                "Using the invented SAMPLE treebank (%s): it shows that the commands work, and its "
                "scores mean nothing. docs/training.md says how to use a real treebank.",
                pattern,
            )
        documents = self._usable(pattern, files)
        if self._coarse:
            documents = list(map(scheme_of(documents).coarsen, documents))
        return self._part(pattern, documents, part) if part else documents

    def _usable(self, pattern: str, files: list[Path]) -> list[Document]:
        self._raw_texts.load()
        items = [
            item for file in files for item in self._raw_texts.read_trees(file, self._encoding)
        ]
        failures = [item for item in items if isinstance(item, Failure)]
        for failure in failures:
            logger.warning("Left out %s", printable(str(failure)))
        documents = [item for item in items if isinstance(item, Document) and item.edus]
        if not documents:
            raise InputError(
                f"{pattern}: no usable tree" + (f"; {failures[0]}" if failures else "")
            )
        logger.log(
            logging.WARNING if failures else logging.INFO,
            "%s: read %d trees, left out %d",
            *(pattern, len(documents), len(failures)),
        )
        return documents

    def _part(self, pattern: str, documents: list[Document], part: str) -> list[Document]:
        if len(documents) < 2:
            raise InputError(f"{pattern}: one tree cannot be split into training and validation")
        count = min(max(round(len(documents) * self._validation_share), 1), len(documents) - 1)
        held_out = set(random.Random(self._validation_seed).sample(range(len(documents)), count))
        return [
            d for index, d in enumerate(documents) if (index in held_out) == (part == "validation")
        ]


def _refuse_mixed_splits(pattern: str, files: list[Path]) -> None:
    folders = {file.parent.name.lower() for file in files}
    if "train" in folders and (others := sorted(folders & _HELD_OUT_FOLDERS)):
        raise InputError(f"{pattern} holds both train and {others[0]}; name one split's folder")


@DatasetReader.register("cdp_cdtb")
class CdtbReader(TreebankReader):
    """Takes only CDTB-14 files from a folder."""

    suffixes = (".xml",)


@DatasetReader.register("cdp_rs3")
class Rs3Reader(TreebankReader):
    """Takes only rs3 and rs4 files from a folder."""

    suffixes = (".rs3", ".rs4")


@DatasetReader.register("cdp_dis")
class DisReader(TreebankReader):
    """Takes only .dis files from a folder."""

    suffixes = (".dis",)
