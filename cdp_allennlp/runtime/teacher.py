"""What a trained model makes of a text, for a smaller one to learn from."""

import hashlib
import json
from pathlib import Path
from typing import NamedTuple

import numpy as np

from cdp_allennlp.core.errors import ModelError
from cdp_allennlp.core.parser import Parser, Request
from cdp_allennlp.core.text import visible_offsets
from cdp_allennlp.core.tree import Document
from cdp_allennlp.formats.atomic import drafting
from cdp_allennlp.formats.jsonl import dump_record, load_json, to_document
from cdp_allennlp.runtime.model_folder import MANIFEST, find_model, read_manifest
from cdp_allennlp.runtime.opening import open_network
from cdp_allennlp.runtime.support import NeedsTorch


class Lesson(NamedTuple):
    tree: Document
    hints: np.ndarray
    """The teacher's token vector at each visible character, so that tokenizers need not agree."""


class Teacher:
    """`model` is a bundled name or a model folder. Lessons are kept in `directory` if given."""

    def __init__(self, model: str, directory: str | None = None) -> None:
        folder = find_model(model)
        if not (folder / MANIFEST).is_file():
            raise ModelError(f"{model}: a teacher must be a folder from cdp export")
        try:
            self._network = open_network(folder, None, None, None)
        except NeedsTorch as reason:
            raise ModelError(f"{model} cannot be a teacher: {reason}") from None
        self._manifest = read_manifest(folder)
        self._directory = Path(directory).expanduser() if directory else None

    def lesson(self, text: str) -> Lesson:
        if not self._directory:
            return self._teach(text)
        digest = hashlib.sha256(json.dumps([self._manifest, text]).encode()).hexdigest()
        path = self._directory / f"{digest[:32]}.npz"
        if not path.exists():
            tree, hints = self._teach(text)
            with drafting(path) as draft, draft.open("wb") as file:
                np.savez(file, tree=dump_record(tree.to_json()), hints=hints)
        with np.load(path) as stored:
            return Lesson(to_document(load_json(stored["tree"].item())), stored["hints"])

    def _teach(self, text: str) -> Lesson:
        reading = self._network.read([text])
        (tree,) = Parser(self._network, None).parse_reading(reading, [Request(text)])
        return Lesson(tree, reading.vectors_at(0, visible_offsets(text)).astype(np.float16))
