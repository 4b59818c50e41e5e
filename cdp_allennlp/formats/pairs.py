"""Pairs of units: CoNLL-2016, Hung et al.'s JSON lines, DISRPT, our own records, or raw text."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from cdp_allennlp.core.errors import InputError
from cdp_allennlp.core.pairs import Pair, cut_pairs
from cdp_allennlp.core.text import remove_word_spaces, visible
from cdp_allennlp.core.tree import FORMAT_VERSION, Document
from cdp_allennlp.formats import jsonl
from cdp_allennlp.formats.encodings import decode
from cdp_allennlp.formats.failure import Failure
from cdp_allennlp.formats.inputs import TEXT_SUFFIXES, read_items

PAIR_SUFFIXES = (".rels", *TEXT_SUFFIXES)


def read_pairs(path: Path, encoding: str | None = None) -> Iterator[Pair | Failure]:
    """A file of texts or trees is cut into pairs at its punctuation."""
    if path.suffix.lower() == ".rels":
        try:
            yield from _read_rels(decode(path.read_bytes(), encoding), str(path))
        except InputError as error:
            yield Failure(str(error), file=str(path))
        return
    for item in read_items(path, encoding, _from_record, lambda text, _: _from_text(text)):
        if isinstance(item, Failure):
            yield item
        else:
            yield from _from_text(item.text) if isinstance(item, Document) else item


def pair_record(pair: Pair) -> dict[str, Any]:
    return {"format": FORMAT_VERSION, "units": pair.units, "paraphrase": pair.paraphrase}


def _from_text(text: str) -> list[Pair]:
    return list(cut_pairs(remove_word_spaces(text)))


def _from_record(record: Mapping[str, Any]) -> list[Pair]:
    if "units" in record:
        paraphrase = record.get("paraphrase")
        return [Pair(_two(record["units"]), None if paraphrase is None else _two(paraphrase))]
    if "Sentence" in record:
        paraphrase = record.get("aug_Sentence")
        return [Pair(_two(record["Sentence"]), None if paraphrase is None else _two(paraphrase))]
    if "Arg1" in record:
        return [_from_conll(record)]
    return _from_text(jsonl.to_request(record).text)


def _two(value: Any) -> tuple[str, str]:
    units = value.split("|") if isinstance(value, str) else value
    if not isinstance(units, list) or len(units) != 2:
        raise InputError("expected two units: a list, or a string with one | in it")
    return units[0], units[1]


def _from_conll(record: Mapping[str, Any]) -> Pair:
    try:
        arguments = [record["Arg1"], record["Arg2"]]
        if all(argument.get("CharacterSpanList") for argument in arguments):
            arguments.sort(key=lambda argument: argument["CharacterSpanList"][0][0])
        return _tokenised_pair(*(argument["RawText"] for argument in arguments))
    except (KeyError, TypeError, AttributeError, IndexError):
        raise InputError("Arg1 and Arg2 each need RawText and a CharacterSpanList") from None


def _tokenised_pair(first: str, second: str) -> Pair:
    first, second = (remove_word_spaces(" ".join(u.split()), certain=True) for u in (first, second))
    return Pair((first, second))


def _read_rels(source: str, file: str) -> Iterator[Pair | Failure]:
    # No quoting, so the csv module would misread it.
    rows = [
        (n, line.split("\t"))
        for n, line in enumerate(re.split("\r\n?|\n", source), 1)
        if line.strip()
    ]
    header = [name.strip() for name in rows[0][1]] if rows else []
    names = ("u1_raw", "u2_raw") if "u1_raw" in header else ("unit1_txt", "unit2_txt")
    if not set(names) <= set(header):
        raise InputError(
            f"line 1: not a DISRPT .rels file: there are no columns {' and '.join(names)}"
        )
    for number, cells in rows[1:]:
        if len(cells) != len(header):
            yield Failure(f"line {number}: {len(cells)} columns, not {len(header)}", file=file)
            continue
        units = [cells[header.index(name)].replace("<*>", " ") for name in names]
        if all(set(visible(unit)) == {"_"} for unit in units):
            raise InputError(
                f"line {number}: the text is masked with underscores, as it is licensed; "
                "restore it from your LDC copy with DISRPT's process_underscores.py"
            )
        try:
            yield _tokenised_pair(*units)
        except InputError as error:
            yield Failure(f"line {number}: {error}", file=file)
