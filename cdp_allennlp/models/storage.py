"""Loading archives and model folders into torch."""

from collections.abc import Collection
from pathlib import Path

from allennlp.common import Params
from allennlp.models import Model
from safetensors.torch import load_file

from cdp_allennlp.core.errors import ModelError
from cdp_allennlp.dataset_readers.document_field import vocabulary_of
from cdp_allennlp.models.archives import explained, load_archive
from cdp_allennlp.models.base import ParsingModel
from cdp_allennlp.models.discourse_parser import DiscourseParser
from cdp_allennlp.runtime.encoder_files import encoder_checksum, wrong_encoder
from cdp_allennlp.runtime.model_folder import (
    ENCODER_FOLDER,
    MANIFEST,
    checked_weights,
    named_encoder,
    read_manifest,
)
from cdp_allennlp.runtime.weights import TRANSFORMER, without_adapter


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
        weights = load_file(checked_weights(folder, manifest))
        settings = manifest["model"]
        wanted = settings["encoder"]["model_name"]
        if encoder and not (folder / ENCODER_FOLDER).exists():
            name = str(named_encoder(encoder, wanted))
            settings["encoder"] |= {"model_name": name, "revision": None}
        vocab = vocabulary_of(manifest["labels"])
        model = Model.from_params(Params(settings), vocab=vocab, serialization_dir=str(folder))
        assert isinstance(model, DiscourseParser)
        missing, unexpected = model.load_state_dict(weights, strict=False)
        if wrong := [*unexpected, *(key for key in missing if key in learnt_weights(model))]:
            raise ValueError(f"its weights do not match its settings at {wrong[0]}")
        if borrowed_checksum(model, weights) != manifest["encoder_sha256"]:
            raise wrong_encoder(encoder or wanted, wanted)
    return model.eval()


def learnt_weights(model: DiscourseParser) -> set[str]:
    learning = {name for name, parameter in model.named_parameters() if parameter.requires_grad}
    return learning | {TRANSFORMER + name for name in model.encoder.tuned_weights}


def borrowed_checksum(model: DiscourseParser, own: Collection[str]) -> str:
    """Of what a model folder with the weights `own` takes from its encoder."""
    borrowed = {
        without_adapter(name): parameter.numpy(force=True)
        for name, parameter in model.named_parameters()
        if name.startswith(TRANSFORMER) and name not in own
    }
    return encoder_checksum(model.encoder.word_pieces, borrowed, borrowed.__getitem__)
