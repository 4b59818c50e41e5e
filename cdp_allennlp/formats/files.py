"""Finding files, and decoding them."""

import codecs
import glob
import re
from collections.abc import Collection
from pathlib import Path

from cdp_allennlp.core.errors import InputError

_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_DECLARATION = re.compile(rb"""\s*<\?xml[^>]*encoding=["']([\w.-]+)""")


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


def check_encoding(encoding: str) -> str:
    try:
        "a".encode(encoding)
    except (LookupError, ValueError):
        raise InputError(
            f"{encoding!r} is not a text encoding; try utf-8, gb18030 or big5"
        ) from None
    return encoding


def marked_encoding(head: bytes) -> str | None:
    return next((name for mark, name in _BYTE_ORDER_MARKS.items() if head.startswith(mark)), None)


def decode(data: bytes, encoding: str | None = None) -> str:
    """Decode by the byte order mark, else as `encoding`, else as UTF-8. Line ends are kept."""
    encoding = marked_encoding(data) or check_encoding(encoding or "utf-8")
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(
            f"line {line}: not {encoding}; name the encoding, as in --encoding gb18030"
        ) from None


def decode_treebank(data: bytes, encoding: str | None = None) -> str:
    """UTF-8 if it is, whatever the file declares, since copies are often converted without
    their declaration. Otherwise what it declares, and last GB18030, which covers GB2312 and GBK."""
    if encoding:
        return decode(data, encoding)
    declared = _DECLARATION.match(data)
    for candidate in ("utf-8", declared[1].decode() if declared else "utf-8", "gb18030"):
        try:
            return decode(data, candidate)
        except InputError:
            continue
    return decode(data)
