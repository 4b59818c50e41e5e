"""CoNLL-U, the format of Universal Dependencies."""

import re
from collections.abc import Iterator
from pathlib import Path

from cdp_allennlp.core.errors import InputError
from cdp_allennlp.core.limits import DEFAULT_LIMITS, Limits
from cdp_allennlp.core.words import Word
from cdp_allennlp.formats.encodings import decode_treebank

CONLLU_SUFFIXES = (".conllu", ".conll")

_NEW_DOCUMENT = re.compile(r"#\s*newdoc\b(?:[ _]*id\s*=(.*))?")
_ID = re.compile(r"([0-9]{1,6})(?:([-.])([0-9]{1,6}))?")
_HEAD = re.compile(r"[0-9]{1,6}|_")
_COLUMNS = 10
_CORENLP_COLUMNS = 7  # of its output format `conll`


def read_conllu_file(
    path: Path, encoding: str | None = None, limits: Limits = DEFAULT_LIMITS
) -> dict[str | None, list[Word]]:
    try:
        limits.check("max_bytes", path.stat().st_size, "bytes")
        return read_conllu(decode_treebank(path.read_bytes(), encoding))
    except (InputError, UnicodeError, OSError) as error:
        raise InputError(f"{path}: {getattr(error, 'strerror', None) or error}") from None


def read_conllu(source: str) -> dict[str | None, list[Word]]:
    """The words of each document, by its `# newdoc id`. A word's tag is its XPOS, or without one
    its UPOS. Empty nodes are left out, and a multiword token gives its words."""
    documents: dict[str | None, list[Word]] = {}
    name: str | None = None
    for block in _blocks(source):
        rows = []
        for number, line in block:
            if opened := _NEW_DOCUMENT.match(line):
                name = (opened[1] or "").strip() or None
                if name is not None and name in documents:
                    raise InputError(f"line {number}: a second document is called {name}")
            elif not line.startswith("#"):
                rows.append((number, line))
        if rows:
            documents.setdefault(name, []).extend(_sentence(rows))
    if not documents:
        raise InputError("there are no words in this CoNLL-U")
    return documents


def _blocks(source: str) -> Iterator[list[tuple[int, str]]]:
    block: list[tuple[int, str]] = []
    for number, line in enumerate([*re.split(r"\r\n|\r|\n", source), ""], 1):
        line = line.lstrip("\ufeff")  # files that were joined keep each one's mark
        if line.strip():
            block.append((number, line))
        elif block:
            yield block
            block = []


def _sentence(rows: list[tuple[int, str]]) -> list[Word]:
    words: list[Word] = []
    lines = []
    for number, line in rows:
        columns = line.rstrip().split("\t")
        if len(columns) == _CORENLP_COLUMNS:
            id, form, lemma, tag, _, head, relation = columns
            columns = [id, form, lemma, "_", tag, "_", head, relation, "_", "_"]
        if len(columns) != _COLUMNS:
            raise InputError(
                f"line {number}: expected {_COLUMNS} columns with tabs between, not {len(columns)}"
            )
        id, form, lemma, upos, xpos, _, head, relation, *_ = columns
        if not (parts := _ID.fullmatch(id)):
            raise InputError(f"line {number}: {id[:20]!r} is not a word's number")
        if parts[2]:
            continue
        if int(id) != len(words) + 1:
            raise InputError(f"line {number}: expected word {len(words) + 1}, not {id}")
        if not _HEAD.fullmatch(head):
            raise InputError(f"line {number}: the head is a number or _, not {head[:20]!r}")
        syntax = (None, None) if head == "_" else (int(head), relation)
        tag = upos if xpos == "_" else xpos
        words.append(Word(int(id), form, form if lemma == "_" else lemma, tag, *syntax))
        lines.append(number)
    for number, word in zip(lines, words, strict=True):
        if (word.head or 0) > len(words):
            raise InputError(f"line {number}: the head {word.head} is past the sentence's end")
    return words
