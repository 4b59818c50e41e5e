"""Text as it is shown to people."""

import regex
from wcwidth import wcwidth

DOUBTFUL = 0.5
"""A label with less confidence than this is marked in drawings."""

# Control characters, what is no character, line separators and direction overrides.
_UNSAFE = regex.compile(r"[\p{Cc}\p{Cs}\ufffe\uffff\u2028\u2029\u202a-\u202e\u2066-\u2069]")
# What stays on one line: a Latin word or a grapheme, with the closing marks after it.
_WORD = regex.compile(r"(?:[!-~]{1,14}(?!\p{M})|\X)[，。、；：！？”’）》」』]{0,2}")


def printable(text: str) -> str:
    """Spell out what a terminal would obey instead of show."""
    return _UNSAFE.sub(lambda match: ascii(match[0])[1:-1], text)


def display_width(text: str) -> int:
    """In a terminal's columns, of which a Han character takes two."""
    return sum(max(wcwidth(character), 0) for character in text)


def wrap(text: str, columns: int) -> list[str]:
    lines, used = [""], 0
    for word in _WORD.findall(text):
        width = display_width(word)
        if used and used + width > columns and word != " ":
            lines.append("")
            used = 0
        lines[-1] += word
        used += width
    return lines
