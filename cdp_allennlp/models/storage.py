"""Loading archives and model folders, and exporting one as the other."""

import shutil
from math import isclose
from pathlib import Path

from allennlp.common import Params
from allennlp.models import Model
from huggingface_hub.errors import HFValidationError
from huggingface_hub.utils import validate_repo_id
from safetensors.torch import load_file, save

from cdp_allennlp.core.errors import ModelError
from cdp_allennlp.dataset_readers.document_field import vocabulary_of
from cdp_allennlp.models.archives import explained, load_archive
from cdp_allennlp.models.base import ParsingModel
from cdp_allennlp.models.discourse_parser import DiscourseParser
from cdp_allennlp.modules.text_encoder import ENCODER_FOLDER
from cdp_allennlp.runtime.model_folder import MANIFEST, WEIGHTS, read_manifest, write_manifest


def load_model(path: Path, encoder: Path | None = None) -> ParsingModel:
    """`encoder` is a folder to take the place of the hub. A model that holds its own ignores it."""
    if (path / MANIFEST).exists():
        return _load_folder(path, encoder)
    return as_parsing_model(load_archive(path)[0], str(path))


def as_parsing_model(model: Model, name: str) -> ParsingModel:
    if not isinstance(model, ParsingModel):
        raise ModelError(
            f"{name} cannot parse alone; if it is one of a pipeline's three models, join them "
            "with training_configs/hung2020/pipeline.jsonnet"
        )
    return model


def _load_folder(folder: Path, encoder: Path | None) -> DiscourseParser:
    manifest = read_manifest(folder)
    with explained(folder):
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
    if not isinstance(model, DiscourseParser):
        raise ModelError(
            f"{archive}: only a cdp_parser model can be exported; give --model the archive itself"
        )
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
