"""A model folder's weights, joined with those that it borrows from a pretrained encoder."""

import re
from pathlib import Path

import numpy as np
from safetensors import safe_open

from cdp_allennlp.runtime.encoder_files import PRETRAINED_WEIGHTS

TRANSFORMER = "encoder.transformer."
LORA_SCALE = 2

_BASE_WEIGHT = re.compile(r"(?:embeddings|encoder\.layer\.(\d+))\..*\.(?:weight|bias)")


def without_adapter(name: str) -> str:
    """The name that a weight had before LoRA wrapped its layer."""
    return name.replace(".base_layer.", ".")


class Weights:
    """Tensors by their names in the torch model, read when asked for, with LoRA merged in."""

    def __init__(self, own: Path) -> None:
        file = safe_open(own, "numpy")
        self._places = {without_adapter(key): (file, key) for key in file.keys()}  # noqa: SIM118

    def borrow(self, encoder: Path, layers: list[int] | None) -> list[str]:
        """Take from the encoder what is missing to compute `layers`, and say what that was."""
        file = safe_open(encoder / PRETRAINED_WEIGHTS, "numpy")
        borrowed = []
        for key in file.keys():  # noqa: SIM118 (it is no mapping)
            name = re.sub(r"^(?:bert|roberta)\.", "", key)
            name = name.replace("Norm.gamma", "Norm.weight").replace("Norm.beta", "Norm.bias")
            found = _BASE_WEIGHT.fullmatch(name)
            needed = found and not (layers and found[1] and int(found[1]) >= max(layers))
            if needed and TRANSFORMER + name not in self:
                self._places[TRANSFORMER + name] = file, key
                borrowed.append(TRANSFORMER + name)
        return borrowed

    def __contains__(self, name: str) -> bool:
        return name in self._places

    def __getitem__(self, name: str) -> np.ndarray:
        layer = name.removesuffix(".weight")
        if f"{layer}.lora_A.default.weight" not in self:
            return self.stored(name)
        down, up = (self.stored(f"{layer}.lora_{half}.default.weight") for half in "AB")
        return self.stored(name) + LORA_SCALE * (up @ down)

    def layer(self, name: str) -> tuple[np.ndarray, np.ndarray]:
        return self[f"{name}.weight"], self[f"{name}.bias"]

    def stored(self, name: str) -> np.ndarray:
        file, key = self._places[name]
        return np.asarray(file.get_tensor(key), np.float32)
