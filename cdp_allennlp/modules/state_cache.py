"""The hidden states of a frozen encoder, computed once for all epochs."""

import hashlib
import os
from pathlib import Path

from safetensors.torch import load_file, save_file
from torch import Tensor


class StateCache:
    """Holds half-precision states in memory, and in `directory` for other runs if given.

    `encoder` must tell apart any two encoders that share the directory.
    """

    def __init__(self, encoder: str, directory: str | None) -> None:
        self._encoder = encoder
        self._directory = Path(directory).expanduser() if directory else None
        self._states: dict[object, Tensor] = {}

    def get(self, key: object) -> Tensor | None:
        if key not in self._states and (path := self._path(key)) and path.exists():
            self._states[key] = load_file(path)["states"].clone()
        return self._states.get(key)

    def put(self, key: object, states: Tensor) -> Tensor:
        self._states[key] = states = states.half().contiguous().cpu()
        if path := self._path(key):
            path.parent.mkdir(parents=True, exist_ok=True)
            # Another run may read the file at any moment.
            partial = path.with_suffix(f".{os.getpid()}")
            save_file({"states": states}, partial)
            partial.replace(path)
        return states

    def _path(self, key: object) -> Path | None:
        if not self._directory:
            return None
        digest = hashlib.sha256(f"{self._encoder} {key}".encode()).hexdigest()
        return self._directory / f"{digest[:32]}.safetensors"
