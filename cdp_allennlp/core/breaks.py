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
LINE_ENDS = r"\n\v\f\r\x85\u2028\u2029"
LINE_BREAK = regex.compile(f"[{LINE_ENDS}]+")

_NUMERAL = r"[\d一二三四五六七八九十百]{1,3}"
LIST_MARKER = (
    rf"(?:#+[ ]|[-*+][ ]|[•·▪●○■◆①-⒛⓵-⓾㈠-㈩]|[（(](?:{_NUMERAL}|[a-z])[)）]"
    rf"|{_NUMERAL}[、)）]|(?:\d{{1,2}}[.．])+(?:\d{{1,2}}[ ]|(?!\d))"
    rf"|第{_NUMERAL}[章节節条條][ \u3000])"
)
ADDRESS = (
    r"(?i:(?:[a-z]{3,5}://|www\.)[!-~]*[A-Za-z0-9/=_#-]"
    r"|(?<![a-z0-9._+-])[a-z0-9._+-]++@[a-z0-9.-]*[a-z])"
)
CODE_SPAN = r"`[^`\n]{1,200}`"
CODE_FENCE = regex.compile(r"```.*?```", regex.DOTALL)

_LETTER = r"\p{Latin}\p{Cyrillic}\p{Greek}\d"
_CLOSING_MARK = regex.compile(
    rf"[{_CLOSERS}，。、；：！？,;!?%％‰℃°…～\p{{Extended_Pictographic}}]|\.(?!\w)"
)
_UNBREAKABLE = [
    regex.compile(pattern)
    for pattern in (
        r"\X",  # an emoji sequence, or a character with its marks
        rf"(?:(?<!SB)[-+−±$¥￥€£](?=\d)|[@#])?[{_LETTER}][{_LETTER}\p{{M}}\u00ad\u200b]*"
        rf"(?:(?:['’@_&/]|(?<![LR]SB)-(?![LR]SB-)|(?<=\d)[,:．](?=\d)|\.(?=[a-z\d]))[{_LETTER}\p{{M}}]+)*",
        ADDRESS,
        CODE_SPAN,
        CODE_FENCE,
        r"!?\[[^\]\n]{0,200}\]\([!-(*-~]{1,2000}\)",  # a link in Markdown
        r"《[^《》\n]{1,60}》",
        r"(?:[\p{Ps}\p{Pi}][\s\p{C}]*)+.?",
        r"([\p{P}\p{S}])\1+",
        # A marker, or punctuation at the start of a line, is no unit.
        rf"(?<![^{LINE_ENDS}])[\p{{Zs}}\t\p{{Cf}}]*+(?:{LIST_MARKER}|\p{{P}})[\p{{P}}\p{{Zs}}]*.?",
    )
]
_STRAIGHT_QUOTES = regex.compile(r'"[^"\n]{1,500}"|\*\*[^*\n]{1,500}\*\*')


def breaks_before(text: str, offsets: Sequence[int]) -> list[Break]:
    """The break before each offset, which must be that of a visible character."""
    places = visible_offsets(text)
    found = {
        match.end(): Break[str(match.lastgroup)] for match in _PUNCTUATION.finditer(visible(text))
    }
    found |= {bisect_left(places, line.end()): Break.LINE for line in LINE_BREAK.finditer(text)}
    found[0] = Break.EDGE
    return [found.get(bisect_left(places, offset), Break.NONE) for offset in offsets]


def unbreakable_offsets(text: str) -> set[int]:
    """Where no EDU may start: inside a word, number, address, emoji, title or code, before a
    closing mark, or after an opening one or a list's marker."""
    inside = {
        offset
        for pattern in _UNBREAKABLE
        for match in pattern.finditer(text)
        for offset in range(match.start() + 1, match.end())
    }
    for quoted in _STRAIGHT_QUOTES.finditer(text):
        size = 2 if quoted[0].startswith("*") else 1
        inside |= {quoted.start() + size, quoted.end() - size}
    return inside | {mark.start() for mark in _CLOSING_MARK.finditer(text)}
