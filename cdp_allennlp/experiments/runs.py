"""Training the models of an experiment, each in a folder of its own."""

import json
import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr
from pathlib import Path
from typing import Any

import _jsonnet

from cdp_allennlp.core.errors import InputError
from cdp_allennlp.models.archives import train_in

Config = dict[str, Any]


def say(message: str) -> None:
    print(f"cdp: {message}", file=sys.stderr, flush=True)


def load_configs(folder: Path, changes: str, **arguments: Any) -> dict[str, Config]:
    """`changes` is jsonnet that extends the options of every model."""
    path = folder / "tables.libsonnet"
    if not path.exists():
        raise InputError(
            f"{path}: no such file; run this in a clone of the project, or give --configs"
        )
    codes = {name: json.dumps(value) for name, value in arguments.items()} | {"changes": changes}
    try:
        configs: dict[str, Config] = json.loads(_jsonnet.evaluate_file(str(path), tla_codes=codes))
    except RuntimeError as error:
        raise InputError(f"{path}: {' '.join(str(error).split())[:300]}") from None
    return configs


def train(config: Config, folder: Path) -> None:
    """A finished run is kept, and an interrupted one recovered."""
    saved = folder / "config.json"
    if saved.exists() and json.loads(saved.read_bytes()) != config:
        raise InputError(f"{folder} was trained with other settings; name another output folder")
    if (folder / "metrics.json").exists():
        return
    folder.mkdir(parents=True, exist_ok=True)
    with _logging_to(folder / "out.log"):
        train_in(folder, config)


@contextmanager
def _logging_to(path: Path) -> Iterator[None]:
    """Send progress and warnings to the run's log."""
    library, own = logging.getLogger("allennlp"), logging.getLogger("cdp_allennlp")
    before = library.level, library.handlers, own.handlers
    with path.open("a", encoding="utf-8") as log, redirect_stderr(log):
        library.setLevel(logging.INFO)
        library.handlers = own.handlers = [logging.StreamHandler(log)]
        try:
            yield
        finally:
            library.setLevel(before[0])
            library.handlers, own.handlers = before[1:]
