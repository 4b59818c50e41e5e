"""Turning a model folder and its encoder into the files that the light runtime runs."""

import json
from pathlib import Path
from typing import Any

from safetensors.numpy import save
from tokenizers import Tokenizer

from cdp_allennlp.core.errors import ModelError
from cdp_allennlp.core.windows import DEFAULT_WINDOW
from cdp_allennlp.runtime import encoder_files
from cdp_allennlp.runtime.bert_graph import BertWriter
from cdp_allennlp.runtime.graph import writing_graph
from cdp_allennlp.runtime.head_graphs import write_edu_graph, write_token_graph
from cdp_allennlp.runtime.model_folder import (
    ENCODER_FOLDER,
    checked_weights,
    named_encoder,
    read_manifest,
)
from cdp_allennlp.runtime.network import ARRAYS, BERT_GRAPH, EDU_GRAPH, SETTINGS, TOKEN_GRAPH
from cdp_allennlp.runtime.support import check_encoder, check_parts, part_type
from cdp_allennlp.runtime.weights import Weights


def build(folder: Path, encoder: Path | None, int8: bool, target: Path) -> None:
    """`encoder` is a folder to take the place of the hub. A model that holds its own ignores it."""
    manifest = read_manifest(folder)
    try:
        model = manifest["model"]
        check_parts(model)
        weights = Weights(checked_weights(folder, manifest))
        config, tokenizer = _join_encoder(folder, manifest, encoder, weights)
        with writing_graph(target / BERT_GRAPH) as graph:
            BertWriter(graph, weights, config, int8).write(model["encoder"].get("layers"))
        with writing_graph(target / TOKEN_GRAPH) as graph:
            arrays = write_token_graph(graph, weights)
        with writing_graph(target / EDU_GRAPH) as graph:
            arrays |= write_edu_graph(graph, weights)
    except (KeyError, TypeError, AttributeError, ValueError) as error:
        raise ModelError(
            f"{folder}: its weights do not match its settings ({error}); export the model again"
        ) from error
    settings = {
        "labels": manifest["labels"],
        "binarisation": model.get("binarisation", "right"),
        "beam": model.get("beam", 1),
        "calibration": model.get("calibration"),
        "chart": part_type(model, "builder") == "cdp_cky",
        "window": model["encoder"].get("window", DEFAULT_WINDOW),
        "fold_script": model["encoder"].get("fold_script", True),
        **_special_ids(tokenizer),
    }
    (target / SETTINGS).write_text(json.dumps(settings))
    (target / ARRAYS).write_bytes(save(arrays))
    (target / encoder_files.TOKENIZER).write_text(tokenizer.to_str(), "utf-8")


def _join_encoder(
    folder: Path, manifest: dict[str, Any], encoder: Path | None, weights: Weights
) -> tuple[dict[str, Any], Tokenizer]:
    settings = manifest["model"]["encoder"]
    wanted = settings["model_name"]
    whole = (folder / ENCODER_FOLDER).exists()
    source = folder / ENCODER_FOLDER if whole else encoder and named_encoder(encoder, wanted)
    name = str(source or wanted)
    with encoder_files.explained_download(name, "encoder", "--encoder DIR"):
        source = source or encoder_files.download_encoder(wanted, settings.get("revision"))
        config, tokenizer = encoder_files.read_config(source), encoder_files.read_tokenizer(source)
        check_encoder(config)
        borrowed = [] if whole else weights.borrow(source, settings.get("layers"))
        checksum = encoder_files.encoder_checksum(tokenizer, borrowed, weights.stored)
    if checksum != manifest["encoder_sha256"]:
        raise encoder_files.wrong_encoder(source, wanted)
    return config, tokenizer


def _special_ids(tokenizer: Tokenizer) -> dict[str, int | None]:
    tokenizer.no_padding()
    start, separator = tokenizer.encode("").ids
    pieces = json.loads(tokenizer.to_str())["model"]
    unknown = pieces.get("unk_id", tokenizer.token_to_id(pieces.get("unk_token") or ""))
    return {"start_id": start, "separator_id": separator, "unknown_id": unknown}
