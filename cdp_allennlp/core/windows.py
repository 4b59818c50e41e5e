"""Cutting a text of any length into inputs that fit the encoder."""

from collections.abc import Sequence
from typing import NamedTuple

from cdp_allennlp.core.breaks import Break
from cdp_allennlp.core.errors import InputError
from cdp_allennlp.core.tokens import Tokens

DEFAULT_WINDOW = 256
SMALLEST_WINDOW = 16


class Window(NamedTuple):
    ids: tuple[int, ...]
    positions: tuple[int, ...]
    """Where in `ids` the tokens lie that take their vectors from this window."""
    second_segment: int | None = None
    """Where the second text starts, if it holds two."""


def make_windows(tokens: Tokens, size: int, start_id: int, separator_id: int) -> list[Window]:
    """Windows of at most `size` ids, which between them own each token once, in order.

    A window ends at the strongest break in its second half. If that is inside a sentence, the
    windows on both sides see some context across it. A line break is shown as a separator.
    """
    if size < SMALLEST_WINDOW:
        raise InputError(f"a window needs room for {SMALLEST_WINDOW} tokens, not {size}")
    stream: list[int] = []
    is_token: list[bool] = []
    breaks: list[Break] = []
    for token, kind in zip(tokens.ids, tokens.breaks, strict=True):
        if kind is Break.LINE:
            stream.append(separator_id)
            is_token.append(False)
            breaks.append(Break.NONE)
        stream.append(token)
        is_token.append(True)
        breaks.append(kind)

    room, margin = size - 2, size // 8
    windows = []
    start = 0
    while start < len(stream):
        left = start if breaks[start] >= Break.SENTENCE else max(start - margin, 0)
        end = right = len(stream)
        if left + room < len(stream):
            end = right = _strongest(breaks, left + room // 2, left + room)
            if breaks[end] < Break.SENTENCE:
                end = _strongest(breaks, left + room // 2, left + room - margin)
                right = end + margin
        shown = stream[left : right - (not is_token[right - 1])]
        owned = tuple(index - left + 1 for index in range(start, end) if is_token[index])
        windows.append(Window((start_id, *shown, separator_id), owned))
        start = end
    return windows


def pair_window(
    left: Sequence[int], right: Sequence[int], size: int, start_id: int, separator_id: int
) -> Window:
    """`[CLS] left [SEP] right [SEP]`, owning `[CLS]`. A side that is too long loses its end."""
    room = size - 3
    left = left[: max(room // 2, room - len(right))]
    right = right[: room - len(left)]
    return Window((start_id, *left, separator_id, *right, separator_id), (0,), len(left) + 2)


def _strongest(breaks: list[Break], first: int, last: int) -> int:
    return max(range(first, last + 1), key=lambda index: (breaks[index], index))
