"""Writing each tree to a file of its own, named after its id."""

import re
from collections.abc import Collection
from itertools import chain, count
from pathlib import Path

from cdp_allennlp.core.errors import InputError
from cdp_allennlp.core.tree import Document
from cdp_allennlp.formats.atomic import drafting
from cdp_allennlp.formats.outputs import ONE_A_FILE, Result

_NAME_BYTES = 180
_WINDOWS_DEVICE = re.compile(r"(?i)(?=(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$))")


class FolderWriter:
    """No id leads out of the folder, and no file of this run or among `inputs` is replaced."""

    def __init__(self, folder: Path, format: str, inputs: Collection[Path] = ()) -> None:
        self._folder = folder
        self._format = format
        self._inputs = {file.resolve() for file in inputs}
        self._taken: set[str] = set()
        self._records = 0
        folder.mkdir(parents=True, exist_ok=True)

    def __call__(self, item: Result) -> None:
        if isinstance(item, Document):
            content = ONE_A_FILE[self._format](item).encode()
            path = self._free_path(self._records + 1 if item.id is None else item.id)
            if path.resolve() in self._inputs:
                raise InputError(f"{path} is both input and output; name another folder")
            with drafting(path) as draft:
                draft.write_bytes(content)
        self._records += 1

    def _free_path(self, id: object) -> Path:
        stem = re.sub(r"[^\w.-]|^[.-]", "_", str(id)).encode()[:_NAME_BYTES].decode(errors="ignore")
        stem = "_" * (not stem or bool(_WINDOWS_DEVICE.match(stem))) + stem
        for name in chain([stem], (f"{stem}~{n}" for n in count(self._records + 1))):
            path = self._folder / f"{name}.{self._format}"
            # Some file systems do not tell letter case apart.
            if name.casefold() not in self._taken and not (path.is_symlink() or path.is_dir()):
                break
        self._taken.add(name.casefold())
        return path
