"""Model folders: the bundled models, and those that `cdp export` writes."""

import json
import os
from pathlib import Path
from typing import Any

from cdp_allennlp.core.errors import ModelError

FOLDER_FORMAT = 1
MANIFEST = "model.json"
WEIGHTS = "weights.safetensors"
BUNDLED = Path(__file__).parent.parent / "pretrained"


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


def read_manifest(folder: Path) -> dict[str, Any]:
    path = folder / MANIFEST
    try:
        manifest: dict[str, Any] = json.loads(path.read_bytes())
        version = manifest["format"]
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise ModelError(
            f"{path}: not a model's manifest ({error}); export the model again"
        ) from None
    if version != FOLDER_FORMAT:
        raise ModelError(
            f"{path}: format {version!r} is not known to this release, which reads format "
            f"{FOLDER_FORMAT}; upgrade cdp_allennlp"
        )
    return manifest


def write_manifest(folder: Path, manifest: dict[str, Any]) -> None:
    text = json.dumps({"format": FOLDER_FORMAT, **manifest}, ensure_ascii=False, indent=1)
    (folder / MANIFEST).write_text(text + "\n", encoding="utf-8")
