"""Loading archives and model folders, and exporting one as the other."""

import json
import pickle
import shutil
import tarfile
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from math import isclose
from pathlib import Path
from typing import Any

from allennlp.common import Params
from allennlp.common.checks import ConfigurationError
from allennlp.models import Model
from huggingface_hub.errors import HFValidationError
from huggingface_hub.utils import validate_repo_id  # type: ignore[attr-defined]
from safetensors import SafetensorError
from safetensors.torch import load_file, save

from cdp_allennlp.core.errors import ModelError
from cdp_allennlp.dataset_readers.document_field import vocabulary_of
from cdp_allennlp.models.discourse_parser import DiscourseParser
from cdp_allennlp.modules.text_encoder import ENCODER_FOLDER
from cdp_allennlp.runtime.model_folder import MANIFEST, WEIGHTS, read_manifest, write_manifest

_DAMAGE = (
    *(OSError, EOFError, KeyError, ValueError, TypeError, RuntimeError, ConfigurationError),
    *(tarfile.TarError, zlib.error, pickle.UnpicklingError, SafetensorError),
)


def load_model(path: Path, encoder: Path | None = None) -> DiscourseParser:
    """`encoder` is a folder to take the place of the hub. A model that holds its own ignores it."""
    if (path / MANIFEST).exists():
        return _load_folder(path, encoder)
    return load_archive(path)[0]


def load_archive(path: Path) -> tuple[DiscourseParser, dict[str, Any]]:
    """The model and config in a `model.tar.gz` or a run's folder."""
    with _explained(path), _unpacked(path) as folder:
        if not (folder / "config.json").exists():
            raise ModelError(
                f"{path}: not a model; name a model.tar.gz or a folder from cdp export"
            )
        config = json.loads((folder / "config.json").read_bytes())
        weights = folder / "weights.th" if (folder / "weights.th").exists() else folder / "best.th"
        model = Model.load(Params(deepcopy(config)), folder, weights)
    if not isinstance(model, DiscourseParser):
        raise ModelError(f"{path}: not a discourse parser")
    return model.eval(), config


@contextmanager
def _unpacked(path: Path) -> Iterator[Path]:
    if path.is_dir():
        yield path
        return
    with tempfile.TemporaryDirectory() as folder, tarfile.open(path, "r:gz") as archive:
        # AllenNLP's own extraction would let an archive write outside the folder.
        archive.extractall(folder, filter="data")
        yield Path(folder)


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        cause = " ".join(str(error).split())[:200]
        raise ModelError(
            f"{path}: cannot be loaded as a model ({cause}); if it is one, copy or export it again"
        ) from error


def _load_folder(folder: Path, encoder: Path | None) -> DiscourseParser:
    manifest = read_manifest(folder)
    with _explained(folder):
        weights = load_file(folder / WEIGHTS)
        settings = manifest["model"]
        wanted = settings["encoder"]["model_name"]
        if encoder and not (folder / ENCODER_FOLDER).exists():
            if not encoder.is_dir():
                raise ModelError(f"{encoder}: no such folder; name the one that holds {wanted}")
            settings["encoder"] |= {"model_name": str(encoder), "revision": None}
        vocab = vocabulary_of(manifest["labels"])
        model = Model.from_params(Params(settings), vocab=vocab, serialization_dir=str(folder))
        assert isinstance(model, DiscourseParser)
        missing, unexpected = model.load_state_dict(weights, strict=False)
        if wrong := [*unexpected, *(key for key in missing if key in _learnt(model))]:
            raise ValueError(f"its weights do not match its settings at {wrong[0]}")
        if not isclose(model.encoder.fingerprint(), manifest["encoder_fingerprint"], rel_tol=1e-4):
            raise ModelError(
                f"{encoder or wanted} is not the encoder that this model was trained with; "
                f"name a folder that holds the original {wanted} with --encoder"
            )
    return model.eval()


def _learnt(model: Model) -> set[str]:
    return {name for name, parameter in model.named_parameters() if parameter.requires_grad}


def export_model(
    archive: Path, folder: Path, half: bool = False, with_encoder: bool = False
) -> None:
    """Write what the model learnt. The encoder's own weights are left to the hub, unless asked
    for, tuned throughout, or from a folder that another machine would not have."""
    if folder.exists() and not (folder / MANIFEST).exists() and any(folder.iterdir()):
        raise ModelError(f"{folder} holds other files; name a new or empty folder")
    model, config = load_archive(archive)
    settings = config["model"]
    settings["encoder"].pop("cache_directory", None)
    all_tuned = all(parameter.requires_grad for parameter in model.parameters())
    whole = with_encoder or all_tuned or not _is_hub_name(settings["encoder"]["model_name"])
    kept = model.state_dict().keys() if whole else _learnt(model)
    weights = {
        name: tensor.half() if half else tensor
        for name, tensor in model.state_dict().items()
        if name in kept
    }
    model.load_state_dict(weights, strict=False)  # the fingerprint is of what will be loaded

    folder.mkdir(parents=True, exist_ok=True)
    shutil.rmtree(folder / ENCODER_FOLDER, ignore_errors=True)
    if whole:
        model.encoder.save_skeleton(folder)
    (folder / WEIGHTS).write_bytes(save(weights))
    fingerprint = round(model.encoder.fingerprint(), 6)
    write_manifest(
        folder,
        {"model": settings, "encoder_fingerprint": fingerprint, "labels": model.labels.pairs},
    )


def _is_hub_name(name: str) -> bool:
    try:
        validate_repo_id(name)
    except HFValidationError:
        return False
    return not Path(name).exists()
