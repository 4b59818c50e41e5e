"""Built models, kept between runs."""

import hashlib
import json
import logging
import os
import shutil
from collections.abc import Callable
from pathlib import Path

import platformdirs

from cdp_allennlp.core.errors import ModelError

_CONTENTS = "contents.json"

logger = logging.getLogger(__name__)


def cache_folder() -> Path:
    chosen = os.environ.get("CDP_CACHE")
    return Path(chosen).expanduser() if chosen else platformdirs.user_cache_path("cdp_allennlp")


def cached(label: str, identity: object, build: Callable[[Path], None]) -> Path:
    """The folder that `build` fills, built once for each `identity`. It appears whole or not at
    all, and of several processes one builds while the others wait."""
    digest = hashlib.sha256(json.dumps(identity, sort_keys=True).encode()).hexdigest()
    entry = cache_folder() / f"{label}-{digest[:16]}"
    if not _is_whole(entry):
        try:
            _build_once(entry, build)
        except OSError as error:
            raise ModelError(
                f"{entry.parent}: cannot build the model there ({error.strerror or error}); "
                "set CDP_CACHE to a folder that can be written to and has room"
            ) from error
    return entry


def _build_once(entry: Path, build: Callable[[Path], None]) -> None:
    from filelock import FileLock  # slow to import, and needed once

    entry.parent.mkdir(parents=True, exist_ok=True)
    partial = entry.with_name(f"{entry.name}.partial")
    # The system frees this lock if its holder is killed.
    with FileLock(entry.with_name(f"{entry.name}.lock")):
        if _is_whole(entry):
            return
        for leftover in (entry, partial):
            shutil.rmtree(leftover, ignore_errors=True)
        partial.mkdir()
        try:
            logger.info("first use of this model: preparing it in %s", entry)
            build(partial)
            (partial / _CONTENTS).write_text(json.dumps(_sizes(partial)))
            for file in partial.iterdir():
                with file.open("rb+") as stream:
                    os.fsync(stream.fileno())
            partial.rename(entry)
        finally:
            shutil.rmtree(partial, ignore_errors=True)


def _sizes(folder: Path) -> dict[str, int]:
    return {file.name: file.stat().st_size for file in folder.iterdir() if file.name != _CONTENTS}


def _is_whole(entry: Path) -> bool:
    try:
        expected: dict[str, int] = json.loads((entry / _CONTENTS).read_bytes())
        return expected.items() <= _sizes(entry).items()
    except (OSError, ValueError):
        return False
