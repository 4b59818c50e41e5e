"""Output files that appear whole or not at all."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from cdp_allennlp.core.errors import InputError


@contextmanager
def drafting(path: Path, keep: bool = False) -> Iterator[Path]:
    """A file to write, `PATH.partial`, which replaces `path` if all goes well.

    With `keep`, an unfinished draft stays, so that a later run can go on with it.
    """
    if path.parent in (Path("/dev"), Path("/dev/fd")) or (path.exists() and not path.is_file()):
        yield path  # a device or a pipe
        return
    from filelock import FileLock, Timeout  # slow to import

    path = path.resolve() if path.is_symlink() else path
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{path.name}.partial")
    lock = FileLock(path.with_name(f".{path.name}.lock"), timeout=0)
    try:
        lock.acquire()
    except Timeout:
        raise InputError(f"{path} is being written by another run; wait, or stop it") from None
    try:
        yield draft
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        if draft.exists() and not (keep and draft.stat().st_size):
            draft.unlink()
        lock.release()
        Path(lock.lock_file).unlink(missing_ok=True)
