"""Opening AllenNLP archives, and the run folders that stand in for them."""

import json
import pickle
import tarfile
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from pathlib import Path
from typing import Any

from allennlp.common import Params
from allennlp.common.checks import ConfigurationError
from allennlp.common.util import prepare_environment
from allennlp.models import Model
from safetensors import SafetensorError

from cdp_allennlp.core.errors import ModelError
from cdp_allennlp.runtime.model_folder import require_config

_DAMAGE = (
    *(OSError, EOFError, KeyError, ValueError, TypeError, RuntimeError, ConfigurationError),
    *(tarfile.TarError, zlib.error, pickle.UnpicklingError, SafetensorError),
)


def load_archive(path: Path) -> tuple[Model, dict[str, Any]]:
    """The model and config in a `model.tar.gz` or a run's folder."""
    with explained(path), _unpacked(path) as folder:
        require_config(folder, path)
        config = json.loads((folder / "config.json").read_bytes())
        weights = folder / "weights.th" if (folder / "weights.th").exists() else folder / "best.th"
        return Model.load(Params(deepcopy(config)), folder, weights).eval(), config


def train_in(folder: Path, config: dict[str, Any]) -> None:
    """As `allennlp train`, less the archive, which takes longer to compress than a cheap model
    to train. An interrupted run is recovered."""
    from allennlp.commands.train import TrainModel  # slow to import, and not needed to parse

    folder.mkdir(parents=True, exist_ok=True)
    (folder / "config.json").write_text(json.dumps(config, indent=1))
    params = Params(
        {k: v for k, v in deepcopy(config).items() if k not in ("evaluation", "include_in_archive")}
    )
    prepare_environment(params)
    loop = TrainModel.from_params(params, serialization_dir=str(folder), local_rank=0)
    loop.finish(loop.run())
    for checkpoint in folder.glob("*_state_e*.th"):
        checkpoint.unlink()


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
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        cause = " ".join(str(error).split())[:200]
        raise ModelError(
            f"{path}: cannot be loaded as a model ({cause}); if it is one, copy or export it again"
        ) from error
