"""Writing a trained archive as a model folder."""

import json
import logging
import shutil
from pathlib import Path
from typing import Any

from huggingface_hub.errors import HFValidationError
from huggingface_hub.utils import validate_repo_id
from safetensors.torch import save
from tokenizers import Tokenizer

from cdp_allennlp.core.errors import ModelError
from cdp_allennlp.models.archives import load_archive
from cdp_allennlp.models.discourse_parser import DiscourseParser
from cdp_allennlp.models.storage import borrowed_checksum, learnt_weights
from cdp_allennlp.runtime import encoder_files
from cdp_allennlp.runtime.model_folder import ENCODER_FOLDER, MANIFEST, WEIGHTS, write_manifest
from cdp_allennlp.runtime.support import NeedsTorch, check_encoder, check_parts
from cdp_allennlp.runtime.weights import Weights

logger = logging.getLogger(__name__)


def export_model(
    archive: Path, folder: Path, half: bool = False, with_encoder: bool = False
) -> None:
    """Write what the model learnt. The encoder's own weights are left to the hub, unless they are
    asked for or the hub does not have them."""
    if folder.exists() and not (folder / MANIFEST).exists() and any(folder.iterdir()):
        raise ModelError(f"{folder} holds other files; name a new or empty folder")
    model, config = load_archive(archive)
    if not isinstance(model, DiscourseParser):
        raise ModelError(
            f"{archive}: only a cdp_parser model can be exported; give --model the archive itself"
        )
    settings = config["model"]
    for training_aid in ("initializer", "word_tagger", "imitator"):
        settings.pop(training_aid, None)
    model.word_tagger = model.imitator = None
    settings["encoder"].pop("cache_directory", None)
    folder.mkdir(parents=True, exist_ok=True)
    shutil.rmtree(folder / ENCODER_FOLDER, ignore_errors=True)

    def write_weights(names: set[str]) -> str:
        kept = {name: x for name, x in model.state_dict().items() if name in names}
        (folder / WEIGHTS).write_bytes(
            save({k: x.half() for k, x in kept.items()} if half else kept)
        )
        return borrowed_checksum(model, names)

    all_tuned = {name for name, _ in model.named_parameters()} <= learnt_weights(model)
    whole = with_encoder or all_tuned
    if not whole:
        checksum = write_weights(learnt_weights(model))
        whole = not _pin_on_hub(model, settings["encoder"], folder, checksum)
    if whole:
        model.encoder.save_skeleton(folder)
        checksum = write_weights(set(model.state_dict()))
    write_manifest(
        folder, {"encoder_sha256": checksum, "model": settings, "labels": model.labels.pairs}
    )
    try:
        check_parts(settings)
        check_encoder(model.encoder.transformer.config.to_dict())
    except NeedsTorch as reason:
        logger.warning("%s, so %s will need the train extra", reason, folder)


def _pin_on_hub(
    model: DiscourseParser, settings: dict[str, Any], folder: Path, checksum: str
) -> bool:
    """Whether the light runtime can get the same encoder from the hub. If so, record its commit."""
    name = settings["model_name"]
    if not _is_hub_name(name):
        return False
    try:
        with encoder_files.explained_download(name, "encoder", "--with-encoder"):
            source = encoder_files.download_encoder(name, settings.get("revision"))
            weights, tokenizer = Weights(folder / WEIGHTS), encoder_files.read_tokenizer(source)
            borrowed = weights.borrow(source, settings.get("layers"))
            same = checksum == encoder_files.encoder_checksum(tokenizer, borrowed, weights.stored)
    except ModelError:
        same = False
    if not same or _preparation(tokenizer) != _preparation(model.encoder.word_pieces):
        logger.warning("the hub has no usable copy of %s, so %s includes it", name, folder)
        return False
    settings["revision"] = source.name
    return True


def _preparation(tokenizer: Tokenizer) -> list[Any]:
    """transformers may have changed these, after the hub's `tokenizer_config.json`."""
    parts = json.loads(tokenizer.to_str())
    return [parts["normalizer"], parts["pre_tokenizer"]]


def _is_hub_name(name: str) -> bool:
    try:
        validate_repo_id(name)
    except HFValidationError:
        return False
    return not Path(name).exists()
