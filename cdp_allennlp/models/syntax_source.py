"""Where a discourse parser gets its trained dependency parser, and how its archive keeps it."""

import json
from pathlib import Path
from typing import Any

from allennlp.common import Params
from allennlp.common.params import remove_keys_from_params
from allennlp.common.util import is_distributed, is_global_primary
from allennlp.data import Vocabulary
from allennlp.models import Model

from cdp_allennlp.core.errors import InputError, ModelError
from cdp_allennlp.models.archives import load_archive, train_in
from cdp_allennlp.models.biaffine import Biaffine

_SKELETON, _OWN_RUN = "syntax", "syntax-run"


def dependency_parser(
    archive: str | None, experiment: dict[str, Any] | None, home: Path | None
) -> Biaffine:
    """From `archive`, or else trained here by the config `experiment`. Its config and vocabulary
    are saved in `home`, so that a finished model, which holds its weights, needs neither."""
    if home and (home / _SKELETON).is_dir() and (home / "weights.th").exists():
        settings = Params(json.loads((home / _SKELETON / "model.json").read_bytes()))
        remove_keys_from_params(settings)
        vocab = Vocabulary.from_files(home / _SKELETON / "vocabulary")
        model = Model.from_params(settings, vocab=vocab)
    else:
        path = Path(archive).expanduser() if archive else _train(experiment, home)
        if not path.exists():
            raise InputError(f"{path}: no such archive; train yu2018/biaffine.jsonnet first")
        model, config = load_archive(path)
        if isinstance(model, Biaffine) and home and is_global_primary():
            _save_skeleton(model, config, home / _SKELETON)
    if not isinstance(model, Biaffine):
        raise ModelError(f"{archive}: not a dependency parser from yu2018/biaffine.jsonnet")
    return model.requires_grad_(False).eval()


def _save_skeleton(model: Model, config: dict[str, Any], folder: Path) -> None:
    if not (folder / "model.json").exists():
        model.vocab.save_to_files(str(folder / "vocabulary"))
        (folder / "model.json").write_text(json.dumps(config["model"], indent=1))


def _train(experiment: dict[str, Any] | None, home: Path | None) -> Path:
    if experiment is None or home is None or is_distributed():
        raise InputError("name the `archive` of a parser from yu2018/biaffine.jsonnet")
    folder = home / _OWN_RUN
    if not (folder / "metrics.json").exists():
        train_in(folder, experiment)
    return folder
