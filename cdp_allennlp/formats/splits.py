"""Parts of a treebank that has no folders for them: `PATH#train`, `#validation` and `#test`."""

import random
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import TypeVar

from cdp_allennlp.core.errors import InputError
from cdp_allennlp.formats.corpora import gum_splits
from cdp_allennlp.formats.files import find_files

T = TypeVar("T")

_PARTS = ("train", "validation", "test")
_HELD_OUT_FOLDERS = {"dev", "validate", "test", "double"}
# The 50 test articles of Lin et al. (2018). Hung et al. give only their count.
_CDTB_TEST_FILES = {
    f"{number:03}" for first in (91, 191, 291, 510, 648) for number in range(first, first + 10)
}


def split_path(path: str) -> tuple[str, str | None]:
    pattern, _, part = path.rpartition("#")
    return (pattern, part) if pattern and part in _PARTS else (path, None)


def files_of_part(path: str, suffixes: Collection[str]) -> list[Path]:
    """CDTB-14's test articles, told by their file names, are in `#test` and in no other part.
    A checkout of GUM has its own list of the parts."""
    pattern, part = split_path(path)
    files = find_files(pattern, suffixes)
    if part and (splits := gum_splits(files[0])):
        wanted = "dev" if part == "validation" else part
        if listed := [file for file in files if splits.get(file.stem) == wanted]:
            return listed
        raise InputError(f"{pattern} has none of the documents that splits.md lists as {wanted}")
    chosen = [file for file in files if part is None or _is_cdtb_test(file) == (part == "test")]
    if not chosen:
        raise InputError(
            f"{pattern} has no files for #{part}; #test is CDTB-14's articles 091-100, 191-200, "
            "291-300, 510-519 and 648-657, and the other parts come from the rest"
        )
    folders = {file.parent.name.lower() for file in chosen}
    if folders & {"train", "training"} and (others := sorted(folders & _HELD_OUT_FOLDERS)):
        raise InputError(f"{pattern} holds both train and {others[0]}; name one split's folder")
    return chosen


def _is_cdtb_test(file: Path) -> bool:
    return file.suffix.lower() in (".xml", ".csv") and file.stem in _CDTB_TEST_FILES


def is_drawn_at_random(path: str, files: Sequence[Path]) -> bool:
    """Whether the part is not all of its `files`, but a seeded share of their trees."""
    return split_path(path)[1] in ("train", "validation") and not gum_splits(files[0])


def trees_of_part(
    path: str, files: Sequence[Path], trees: list[T], share: float, seed: int
) -> list[T]:
    if not is_drawn_at_random(path, files):
        return trees
    pattern, part = split_path(path)
    if len(trees) < 2:
        raise InputError(f"{pattern}: one tree cannot be split into training and validation")
    count = min(max(round(len(trees) * share), 1), len(trees) - 1)
    held_out = set(random.Random(seed).sample(range(len(trees)), count))
    return [tree for n, tree in enumerate(trees) if (n in held_out) == (part == "validation")]
