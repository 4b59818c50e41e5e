"""A pretrained encoder's files, read without torch: from a folder, or from the hub."""

import hashlib
import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from tokenizers import Tokenizer

from cdp_allennlp.core.errors import ModelError

CONFIG, TOKENIZER, PRETRAINED_WEIGHTS = "config.json", "tokenizer.json", "model.safetensors"


@contextmanager
def explained_download(name: str, kind: str, option: str) -> Iterator[None]:
    """Turn any failure to load a Hugging Face model into one line that says what to do."""
    try:
        yield
    except ModelError:
        raise
    except Exception as error:  # the hub, torch and safetensors each have their own kinds
        cause = " ".join(str(error).split())[:160]
        if Path(name).exists():
            raise ModelError(
                f"{name}: no usable {kind} there; it needs config.json, weights and a tokenizer "
                f"({cause})"
            ) from error
        if not isinstance(error, OSError):
            raise ModelError(f"{name} cannot be used as the {kind} ({cause})") from error
        raise ModelError(
            f"could not download the {kind} {name}; check the name and the network, set "
            f"HF_ENDPOINT to a mirror, or name a folder that holds it ({option})"
        ) from error


def download_encoder(name: str, revision: str | None) -> Path:
    """The folder in the hub's cache, which is named after the commit."""
    from huggingface_hub import hf_hub_download  # slow to import, and needed once

    files = [
        hf_hub_download(name, file, revision=revision)
        for file in (CONFIG, TOKENIZER, PRETRAINED_WEIGHTS)
    ]
    return Path(files[-1]).parent


def read_config(folder: Path) -> dict[str, Any]:
    config: dict[str, Any] = json.loads((folder / CONFIG).read_bytes())
    return config


def read_tokenizer(folder: Path) -> Tokenizer:
    return Tokenizer.from_file(str(folder / TOKENIZER))


def encoder_checksum(
    tokenizer: Tokenizer, names: Iterable[str], tensor: Callable[[str], np.ndarray]
) -> str:
    """Of the vocabulary and the named weights. It is the same whatever file they came from."""
    digest = hashlib.sha256(json.dumps(sorted(tokenizer.get_vocab().items())).encode())
    for name in sorted(names):
        digest.update(np.ascontiguousarray(tensor(name), "<f4").data)
    return digest.hexdigest()


def wrong_encoder(given: str | Path, wanted: str) -> ModelError:
    return ModelError(
        f"{given} is not the encoder that this model was trained with, or it is damaged; "
        f"name a folder that holds the original {wanted} with --encoder"
    )
