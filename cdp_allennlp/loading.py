"""From the name of a model to a parser."""

import os
from pathlib import Path

from cdp_allennlp.core.errors import InputError, ModelError
from cdp_allennlp.core.layout import check_lines
from cdp_allennlp.core.limits import Limits
from cdp_allennlp.core.parser import Parser
from cdp_allennlp.core.pipeline import Network
from cdp_allennlp.runtime.extras import require_train
from cdp_allennlp.runtime.model_folder import MANIFEST, find_model, require_config
from cdp_allennlp.runtime.support import NeedsTorch

DEFAULT_MODEL = "zh"
BACKENDS = ("int8", "fp32", "torch")


def load(
    model: str | os.PathLike[str] = DEFAULT_MODEL,
    *,
    encoder: str | os.PathLike[str] | None = None,
    beam: int | None = None,
    backend: str | None = None,
    threads: int | None = None,
    lines: str = "auto",
    max_characters: int = Limits.max_characters,
) -> Parser:
    """Load a bundled model by name, a model folder, or an AllenNLP archive.

    `encoder` (or the variable `CDP_ENCODER`) is a folder that holds the model's BERT, which
    otherwise comes from the Hugging Face hub. `beam` replaces the model's own beam width.
    `backend` is `int8` or `fp32`, which are ONNX Runtime, or `torch`; the default is the fastest
    that can run the model. `threads` is by default the number of usable cores.
    `lines` says which line breaks are mere wraps: `auto`, `keep` (none) or `join` (most).
    """
    check_lines(lines)
    return Parser(_open(model, encoder, backend, threads), beam, lines, Limits(max_characters))


def _open(
    model: str | os.PathLike[str],
    encoder: str | os.PathLike[str] | None,
    backend: str | None,
    threads: int | None,
) -> Network:
    if backend not in (None, *BACKENDS):
        raise InputError(f"the backend is {' or '.join(BACKENDS)}, not {backend!r}")
    if threads is not None and threads < 1:
        raise InputError(f"the number of threads must be 1 or more, not {threads}")
    path = find_model(model)
    encoder = encoder or os.environ.get("CDP_ENCODER")
    encoder_folder = Path(encoder).expanduser() if encoder else None
    need = "the torch backend"
    if not (path / MANIFEST).exists():
        if path.is_dir():
            require_config(path, path)
        if backend not in (None, "torch"):
            raise ModelError(f"{path}: only torch runs an archive; for {backend}, use cdp export")
        need = f"{path} is no folder from cdp export, so it"
    elif backend != "torch":
        # Backends are imported late, so that reading and scoring trees waits for neither.
        from cdp_allennlp.runtime.opening import open_network

        try:
            return open_network(path, encoder_folder, backend, threads)
        except NeedsTorch as reason:
            if backend:
                raise ModelError(f"{path}: {reason}; choose the torch backend") from None
            need = f"{path}: {reason}, so it"

    require_train(need)
    import torch

    from cdp_allennlp.models.storage import load_model

    if threads:
        torch.set_num_threads(threads)
    return load_model(path, encoder_folder)
