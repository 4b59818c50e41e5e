"""The public treebanks: where they are, and what their checkouts hold beside the trees."""

import re
from pathlib import Path
from typing import NamedTuple

from cdp_allennlp.formats.encodings import decode

_GCDT_TAG_LINE = re.compile(
    r"</?(?:text|section|subsection|subsubsection|list|speaker|block|longquote)\b.*>"
)


class Corpus(NamedTuple):
    url: str
    commit: str
    folders: tuple[str, ...]
    licence_file: str
    terms: str


CORPORA = {
    "gcdt": Corpus(
        "https://github.com/logan-siyao-peng/GCDT",
        "6846a7e21a3a91f29e1376fe4a0f27c4810f2f51",
        ("data",),
        "LICENSE",
        "GCDT is by Peng, Liu and Zeldes (AACL 2022), under Apache-2.0. Its texts are from "
        "Wikipedia, Wikinews, Hans Publishers and wikiHow; wikiHow's are CC BY-NC-SA, which "
        "forbids commercial use.",
    ),
    "gum": Corpus(
        "https://github.com/amir-zeldes/gum",
        "72ce5ac14978a324c2fd18d49484e65292cbe316",
        ("rst", "dep"),
        "LICENSE.txt",
        "GUM is by Zeldes (2017) and the annotators whom its licence names. The annotations are "
        "CC BY 4.0. The texts have their own licences, and some forbid commercial use.",
    ),
}


def checkout_text(file: Path) -> str | None:
    """The raw text of a tree's file, if that lies in a checkout of GCDT or GUM."""
    if source := _in_gcdt(file, "xml"):
        return gcdt_text(decode(source.read_bytes()))
    if source := _gum_conllu(file):
        return _gum_text(decode(source.read_bytes()))
    return None


def checkout_conllu(file: Path) -> Path | None:
    """The CoNLL-U of a tree's file, if that lies in a checkout of GCDT or GUM."""
    return _in_gcdt(file, "conllu") or _gum_conllu(file)


def _in_gcdt(file: Path, kind: str) -> Path | None:
    folder = file.resolve().parent.parent.parent / kind
    # `double` shares the texts of `test`.
    sources = (folder / split / f"{file.stem}.{kind}" for split in ("train", "dev", "test"))
    return next(filter(Path.is_file, sources), None) if file.stem.startswith("gcdt_") else None


def _gum_conllu(file: Path) -> Path | None:
    source = file.resolve().parent.parent.parent / "dep" / f"{file.stem}.conllu"
    return source if file.stem.startswith("GUM_") and source.is_file() else None


def gcdt_text(source: str) -> str:
    """One paragraph a line. The file has one sentence a line, which is gold annotation.
    It is read by lines because not every GCDT file is well-formed XML."""
    lines = [line.strip() for line in source.splitlines()]
    body = "\n".join("" if _GCDT_TAG_LINE.fullmatch(line) else line for line in lines)
    paragraphs = [paragraph.replace("\n", "") for paragraph in body.split("\n\n")]
    return "\n".join(filter(None, paragraphs)).replace("&amp;", "&")


def _gum_text(conllu: str) -> str:
    blocks = re.split(r"(?m)^# newpar\s*$", conllu)
    paragraphs = (" ".join(re.findall(r"(?m)^# text = ([^\r\n]*)", block)) for block in blocks)
    return "\n".join(filter(None, paragraphs))


def gum_splits(file: Path) -> dict[str, str] | None:
    """The split of each document, if `file` lies in a checkout of GUM. Reddit's documents have
    none, as their text is masked."""
    listings = (folder / "splits.md" for folder in file.resolve().parents[1:3])
    if not (listing := next(filter(Path.is_file, listings), None)):
        return None
    sections = re.findall(r"(?ms)^## (\w+)(.*?)(?=^## |\Z)", decode(listing.read_bytes()))
    return {
        name: split
        for split, body in sections
        for name in re.findall(r"\* (\S+)", body)
        if "_reddit_" not in name
    }
