"""What punctuation and line breaks say about a place in a raw text."""

from bisect import bisect_left
from collections.abc import Sequence
from enum import IntEnum

import regex

from cdp_allennlp.core.text import visible, visible_offsets


class Break(IntEnum):
    """From the weakest to the strongest."""

    NONE = 0
    CLAUSE = 1
    SEMICOLON = 2
    SENTENCE = 3
    LINE = 4
    EDGE = 5
    """The start or the end of the text."""


_CLOSERS = r"\p{Pe}\p{Pf}"
# A citation such as [3] belongs to the sentence before it. GCDT spells the brackets out.
_CITATION = r"(?:\[|-LSB-).{1,12}?(?:\]|-RSB-)"
_PUNCTUATION = regex.compile(
    r"(?:(?P<SENTENCE>[。！？!?]+|(?<=\p{Han})\.|(?<=\p{Ll}{2})\.(?=\p{Lu}|\p{Han}))"
    r"|(?P<SEMICOLON>[；;])"
    r"|(?P<CLAUSE>[，：]|(?<!\d)[,:]|[,:](?!\d)))"
    rf"(?:[{_CLOSERS}]|{_CITATION})*"
)
_LINE_BREAK = regex.compile(r"[\n\v\f\r\x85\u2028\u2029]+")

_LETTER = r"\p{Latin}\p{Cyrillic}\p{Greek}\d"
_CLOSING_MARK = regex.compile(f"[{_CLOSERS}，。、；：！？,;!?%％]")
_UNBREAKABLE = [
    regex.compile(pattern)
    for pattern in (
        r"\X",  # an emoji sequence, or a character with its marks
        rf"[{_LETTER}]+(?:(?:['’@]|(?<=\d)[,:．](?=\d)|\.(?=[a-z\d]))[{_LETTER}]+)*",
        r"https?://[!-~]+",
        r"(?:[\p{Ps}\p{Pi}][\s\p{C}]*)+.?",
        r"^[\p{P}\s\p{C}]+.?",  # punctuation at the start is no unit
    )
]


def breaks_before(text: str, offsets: Sequence[int]) -> list[Break]:
    """The break before each offset, which must be that of a visible character."""
    places = visible_offsets(text)
    found = {
        match.end(): Break[str(match.lastgroup)] for match in _PUNCTUATION.finditer(visible(text))
    }
    found |= {bisect_left(places, line.end()): Break.LINE for line in _LINE_BREAK.finditer(text)}
    found[0] = Break.EDGE
    return [found.get(bisect_left(places, offset), Break.NONE) for offset in offsets]


def unbreakable_offsets(text: str) -> set[int]:
    """Where no EDU may start: inside a word, number, address or emoji, before a closing mark,
    or after an opening one."""
    inside = {
        offset
        for pattern in _UNBREAKABLE
        for match in pattern.finditer(text)
        for offset in range(match.start() + 1, match.end())
    }
    return inside | {mark.start() for mark in _CLOSING_MARK.finditer(text)}
