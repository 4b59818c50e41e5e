"""Which white space parts units: not the line ends of wrapped text, but the spaces of chat."""

from collections.abc import Sequence

import regex

from cdp_allennlp.core.breaks import CODE_FENCE, LINE_ENDS, LIST_MARKER
from cdp_allennlp.core.display import display_width
from cdp_allennlp.core.errors import InputError
from cdp_allennlp.core.text import needs_space, visible

LINES = ("auto", "keep", "join")

_NOTHING = "\u200b"
_LINE_END = regex.compile(rf"(\r\n|[{LINE_ENDS}])")
_OWN_UNIT = regex.compile(rf"\s*(?:{LIST_MARKER}|[|>])")
_HEADING = regex.compile(r"\s*(?:#+\s|\|)|.*\t")
_STOP = r"[。！？!?.:：；;…]"
_FINISHED = regex.compile(rf"{_STOP}[\p{{Pe}}\p{{Pf}}\"\s]*$", regex.REVERSE)
_RUNS_ON = regex.compile(r"[，、。；,]|\. ")
_CHAT = regex.compile(
    rf"(?<![^{LINE_ENDS}])(?:\p{{Han}}{{3,}}+[ \u3000]++){{2,}}+\p{{Han}}{{3,}}+"
    rf"(?=[ 。！？!?~～]*+(?:[{LINE_ENDS}]|$))"
)
_NARROWEST, _WIDEST = 24, 200  # columns that a page may have
_FULL = 0.82  # of the page's width


def check_lines(lines: str) -> str:
    if lines not in LINES:
        raise InputError(f"lines is {' or '.join(LINES)}, not {lines!r}")
    return lines


def with_true_lines(text: str, lines: str = "auto") -> str:
    """The same text with other white space, so that each line break starts a unit.
    Every character keeps its offset."""
    if lines == "keep":
        return text
    text = CODE_FENCE.sub(
        lambda fence: _LINE_END.sub(lambda end: " " * len(end[0]), fence[0]), text
    )
    parts = _LINE_END.split(text)
    rows = parts[::2]
    for index in _joinable(rows) if lines == "join" else _wrapped(rows):
        before, after = rows[index].rstrip(), rows[index + 1].lstrip()
        filler = " " if needs_space(before.rstrip(",.;:!?") or before, after) else _NOTHING
        parts[2 * index + 1] = filler * len(parts[2 * index + 1])
    return _CHAT.sub(lambda line: regex.sub(r"\s", "\n", line[0]), "".join(parts))


def _joinable(rows: Sequence[str]) -> list[int]:
    """The rows that the next one may go on with."""
    margin = min((_indent(row) for row in rows if visible(row)), default=0)
    return [
        index
        for index, (row, after) in enumerate(zip(rows, rows[1:], strict=False))
        if visible(row)
        and visible(after)
        and not (_HEADING.match(row) or _OWN_UNIT.match(after))
        and (_indent(after) <= margin + 1 or _hangs(row, after))
    ]


def _hangs(row: str, after: str) -> bool:
    return bool(_OWN_UNIT.match(row) or _indent(row) == _indent(after)) and not _FINISHED.search(
        row
    )


def _indent(row: str) -> int:
    return display_width(row[: len(row) - len(row.lstrip())].expandtabs(4))


def _wrapped(rows: Sequence[str]) -> list[int]:
    """Wrapped text has many lines of about one width, and some stop in the middle of a sentence."""
    if len(rows) < 3:
        return []
    widths = [display_width(row.rstrip()[: _WIDEST + 1]) for row in rows]
    filled = sorted(width for width in widths if width)
    page = filled[len(filled) * 4 // 5] if filled else 0
    if not _NARROWEST <= page <= _WIDEST:
        return []
    full = [index for index in _joinable(rows) if _FULL * page <= widths[index] <= page / _FULL]
    cut_short = [index for index in full if not _FINISHED.search(rows[index])]
    # Lists, headlines and verse have such lines too, but no sentence that ends on a later line.
    prose = any(_RUNS_ON.search(rows[i]) for i in cut_short) and any(
        "。" in rows[i + 1] or _FINISHED.search(rows[i + 1]) for i in cut_short
    )
    return full if prose and len(cut_short) >= max(2, len(filled) / 4) else []
