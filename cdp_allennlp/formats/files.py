"""Finding files."""

import glob
from collections.abc import Collection
from pathlib import Path

from cdp_allennlp.core.errors import InputError


def find_files(pattern: str | Path, suffixes: Collection[str]) -> list[Path]:
    """The files that a path or a glob names. A folder gives those under it with these suffixes."""
    path = Path(pattern).expanduser()
    matches = [path] if path.exists() else sorted(map(Path, glob.glob(str(path), recursive=True)))
    if not matches:
        raise InputError(f"{pattern}: no such file or folder; check the path")
    files: list[Path] = []
    for match in matches:
        files += _files_under(match, suffixes) if match.is_dir() else [match]
    if not files:
        raise InputError(f"{pattern}: no {', '.join(suffixes)} files there; check the path")
    return list(dict.fromkeys(files))


def _files_under(folder: Path, suffixes: Collection[str]) -> list[Path]:
    return sorted(
        file
        for file in folder.rglob("*")
        if file.suffix.lower() in suffixes
        and not file.is_dir()
        and not any(part.startswith(".") for part in file.relative_to(folder).parts)
    )
