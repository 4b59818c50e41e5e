"""Character offsets into untouched text, and alignment that ignores white space."""

from collections.abc import Sequence
from os.path import commonprefix

import regex

from cdp_allennlp.core.errors import InputError

Span = tuple[int, int]
"""A half-open range, of code points or of EDUs."""

_INVISIBLE = r"\s\p{Cc}\p{Cf}"
_INVISIBLE_RUN = regex.compile(f"[{_INVISIBLE}]+")
_VISIBLE = regex.compile(f"[^{_INVISIBLE}]")
_LAST_VISIBLE = regex.compile(f"[^{_INVISIBLE}]", regex.REVERSE)


def visible(text: str) -> str:
    """The text without white space, control characters and zero-width characters."""
    return _INVISIBLE_RUN.sub("", text)


def visible_offsets(text: str) -> list[int]:
    return [match.start() for match in _VISIBLE.finditer(text)]


def cut(text: str, starts: Sequence[int]) -> list[Span]:
    """Cut the text before each offset, and trim the pieces. Blank pieces are left out."""
    edges = sorted({0, *starts, len(text)})
    spans = []
    for start, end in zip(edges, edges[1:], strict=False):
        first, last = _VISIBLE.search(text, start, end), _LAST_VISIBLE.search(text, start, end)
        if first and last:
            spans.append((first.start(), last.end()))
    return spans


def locate(text: str, edus: Sequence[str]) -> list[Span]:
    """Find the EDUs in the text. Together and in order they must spell it, white space aside."""
    offsets, letters = visible_offsets(text), visible(text)
    spans = []
    done = 0
    for number, edu in enumerate(map(visible, edus), 1):
        if not edu:
            raise InputError(f"EDU {number} is blank")
        if not letters.startswith(edu, done):
            same = len(commonprefix([edu, letters[done : done + len(edu)]]))
            if done + same == len(letters):
                raise InputError(f"EDU {number} runs past the end of the text")
            raise InputError(
                f"EDU {number} has {edu[same : same + 10]!r} where the text has "
                f"{letters[done + same : done + same + 10]!r} (offset {offsets[done + same]})"
            )
        spans.append((offsets[done], offsets[done + len(edu) - 1] + 1))
        done += len(edu)
    if done < len(letters):
        raise InputError(
            f"no EDU covers the text from offset {offsets[done]}: {letters[done : done + 10]!r}"
        )
    return spans


_HAN = regex.compile(r"\p{Han}")
_SPACES = regex.compile(r"[ \t]+")
_ALPHABETIC = r"[\p{Latin}\p{Cyrillic}\p{Greek}0-9]"
_ALPHABETIC_GAP = regex.compile(rf"{_ALPHABETIC}[ \t]+{_ALPHABETIC}")
_HAN_GAP = regex.compile(r"\p{Han}[ \t]+(?=\p{Han})")


def is_chinese(text: str) -> bool:
    # Chinese with long Latin quotations can have few Han characters; English has next to none.
    return len(_HAN.findall(text)) * 10 > len(visible(text))


def is_plainly_not_chinese(text: str) -> bool:
    return not _HAN.search(text) and sum(map(str.isalpha, text)) >= 20


def is_plainly_chinese(text: str) -> bool:
    # A Han character says as much as two or three letters.
    return len(_HAN.findall(text)) * 2 > max(sum(map(str.isalpha, text)), 6)


def has_word_spaces(text: str) -> bool:
    # Chinese words average under two characters, so far more than one in six has a space after it.
    return len(_HAN_GAP.findall(text)) * 6 > len(_HAN.findall(text))


def remove_word_spaces(text: str, certain: bool = False) -> str:
    """Undo Chinese word segmentation, if the text looks segmented or is `certain` to be.
    Spaces between alphabetic words stay."""
    if not (is_chinese(text) if certain else has_word_spaces(text)):
        return text
    return _SPACES.sub(
        lambda gap: " " if _ALPHABETIC_GAP.match(text, max(gap.start() - 1, 0)) else "", text
    )


def needs_space(before: str, after: str) -> bool:
    """Whether two words would run together."""
    return bool(_ALPHABETIC_GAP.match(f"{before[-1:]} {after[:1]}"))


def join_edus(edus: Sequence[str]) -> str:
    """A text for EDUs that came without one. Its joints look like any other place in it."""
    lines = "\n".join(edus)
    spaced = has_word_spaces(lines) or not is_chinese(lines)
    pieces = list(edus[:1])
    for before, edu in zip(edus, edus[1:], strict=False):
        apart = before[-1:].isspace() or edu[:1].isspace()
        pieces.append(" " * (not apart and (spaced or needs_space(before, edu))) + edu)
    return "".join(pieces)
