"""From the name of a model to a parser."""

import os
from pathlib import Path

from cdp_allennlp.core.parser import Parser
from cdp_allennlp.runtime.model_folder import find_model

DEFAULT_MODEL = "zh"


def load(
    model: str | os.PathLike[str] = DEFAULT_MODEL,
    *,
    encoder: str | os.PathLike[str] | None = None,
    beam: int | None = None,
) -> Parser:
    """Load a bundled model by name, a model folder, or an AllenNLP archive.

    `encoder` (or the variable `CDP_ENCODER`) is a folder that holds the model's BERT, which
    otherwise comes from the Hugging Face hub. `beam` replaces the model's own beam width.
    """
    path = find_model(model)
    encoder = encoder or os.environ.get("CDP_ENCODER")
    # Imported late, so that reading and scoring trees does not wait for torch.
    from cdp_allennlp.models.storage import load_model

    network = load_model(path, Path(encoder).expanduser() if encoder else None)
    return network.parser(beam)
