"""Model folders: the bundled models, and those that `cdp export` writes."""

import hashlib
import json
import os
from pathlib import Path
from typing import Any

from cdp_allennlp.core.errors import ModelError
from cdp_allennlp.formats.atomic import drafting

FOLDER_FORMAT = 1
MANIFEST = "model.json"
WEIGHTS = "weights.safetensors"
ENCODER_FOLDER = "encoder"
BUNDLED = Path(__file__).parent.parent / "pretrained"

_KEYS = ("model", "labels", "weights_sha256", "encoder_sha256")


def bundled_models() -> list[str]:
    return sorted(manifest.parent.name for manifest in BUNDLED.glob(f"*/{MANIFEST}"))


def find_model(model: str | os.PathLike[str]) -> Path:
    """A bundled name wins over a path of the same spelling; write `./zh` for the path."""
    if isinstance(model, str) and model in bundled_models():
        return BUNDLED / model
    path = Path(model).expanduser()
    if not path.exists():
        raise ModelError(
            f"{model}: no such model; name a bundled one ({', '.join(bundled_models())}), "
            "a model folder or a model.tar.gz"
        )
    return path


def require_config(folder: Path, name: Path) -> None:
    """`folder` should be a training run, or the unpacked archive `name`."""
    if not (folder / "config.json").exists():
        raise ModelError(f"{name}: not a model; name a model.tar.gz or a folder from cdp export")


def read_manifest(folder: Path) -> dict[str, Any]:
    path = folder / MANIFEST
    try:
        manifest: dict[str, Any] = json.loads(path.read_bytes())
        if manifest["format"] != FOLDER_FORMAT:
            raise ModelError(
                f"{path}: format {manifest['format']!r} is not known to this release, which "
                f"reads format {FOLDER_FORMAT}; upgrade cdp_allennlp"
            )
        return {key: manifest[key] for key in _KEYS}
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise ModelError(
            f"{path}: not a model's manifest ({error}); export the model again"
        ) from None


def write_manifest(folder: Path, manifest: dict[str, Any]) -> None:
    """Call it last: it records the checksum of the weights."""
    head = {"format": FOLDER_FORMAT, "weights_sha256": _checksum(folder / WEIGHTS)}
    text = json.dumps(head | manifest, ensure_ascii=False, indent=1)
    with drafting(folder / MANIFEST) as draft:
        draft.write_text(text + "\n", encoding="utf-8")


def checked_weights(folder: Path, manifest: dict[str, Any]) -> Path:
    path = folder / WEIGHTS
    if not path.is_file() or _checksum(path) != manifest["weights_sha256"]:
        raise ModelError(
            f"{path}: missing, or not the file whose checksum is in {MANIFEST}; "
            "install, copy or export the model again"
        )
    return path


def named_encoder(folder: Path, wanted: str) -> Path:
    if not folder.is_dir():
        raise ModelError(f"{folder}: no such folder; name the one that holds {wanted}")
    return folder


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
