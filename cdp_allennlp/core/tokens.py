"""Word pieces for the encoder, each with its place in the untouched text."""

import unicodedata
from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from typing import TYPE_CHECKING

import regex

from cdp_allennlp.core.breaks import Break, breaks_before
from cdp_allennlp.core.text import Span, visible, visible_offsets

if TYPE_CHECKING:
    from tokenizers import Tokenizer

_LOOKALIKES = dict(zip("“”‘’…—–", "「」『』⋯─-", strict=True))
_SPELLED_BRACKETS = {"-LSB-": "[", "-RSB-": "]"}
_UNIT = regex.compile("|".join([*_SPELLED_BRACKETS, "."]), regex.DOTALL)
# A rare Han character becomes one unknown token, where others would take their word with them.
_UNKNOWN_STAND_IN = "\U0002a6a5"


@dataclass(frozen=True)
class Tokens:
    ids: list[int]
    starts: list[int]
    """The offset in the text of each token's first character."""
    breaks: list[Break]
    """The break before each token."""

    def __len__(self) -> int:
        return len(self.ids)

    def covering(self, characters: Span) -> Span:
        """The range of tokens over a character span. It is never empty: two EDUs share a token
        if their boundary falls inside it."""
        start, end = characters
        first = bisect_left(self.starts, self.starts[max(bisect_right(self.starts, start) - 1, 0)])
        return first, max(bisect_left(self.starts, end), first + 1)

    def lines(self) -> list[Span]:
        edges = [index for index, kind in enumerate(self.breaks) if kind >= Break.LINE]
        return list(zip(edges, [*edges[1:], len(self)], strict=False))


class FoldingTokeniser:
    """Shows the encoder the nearest thing that it knows to each character.

    bert-base-chinese has no curly quotes, ellipsis, dash or capital letter. Folding is for the
    model alone: offsets refer to the text as given. A literal `[SEP]` is ordinary text.
    """

    def __init__(self, tokenizer: "Tokenizer", unknown_id: int | None) -> None:
        self._tokenizer = tokenizer.from_str(tokenizer.to_str())
        self._tokenizer.no_truncation()
        self._tokenizer.no_padding()
        self._unknown_id = unknown_id
        self._folds = dict(_SPELLED_BRACKETS)

    def __call__(self, text: str) -> Tokens:
        pieces: list[str] = []
        origins: list[int] = []
        for unit in _UNIT.finditer(text):
            piece = self._fold(unit[0])
            if not piece and visible(unit[0]) and not origins:
                piece = _UNKNOWN_STAND_IN  # a combining mark with nothing to stand on
            if piece == " " and not origins:
                continue
            pieces.append(piece)
            origins += [unit.start()] * len(piece)
        # Set here because pickling a tokenizer forgets it.
        self._tokenizer.encode_special_tokens = True
        encoding = self._tokenizer.encode("".join(pieces).rstrip(), add_special_tokens=False)
        # Some tokenizers count the space before a word as part of it.
        places = visible_offsets(text)
        starts = [
            places[bisect_left(places, origins[start], hi=len(places) - 1)]
            for start, _ in encoding.offsets
        ]
        breaks = breaks_before(text, starts)
        for index in range(1, len(starts)):
            if starts[index] == starts[index - 1]:
                breaks[index] = Break.NONE
        return Tokens(encoding.ids, starts, breaks)

    def _fold(self, character: str) -> str:
        if character not in self._folds:
            self._folds[character] = self._nearest_known(character)
        return self._folds[character]

    def _nearest_known(self, character: str) -> str:
        if not visible(character):
            return " " if character.isspace() else ""
        category = unicodedata.category(character)
        if category == "Cs":  # half of a surrogate pair, which no tokenizer accepts
            return _UNKNOWN_STAND_IN
        plain = unicodedata.normalize("NFKC", character).lower()
        unaccented = regex.sub(r"\p{M}", "", unicodedata.normalize("NFD", plain))
        lookalike = _LOOKALIKES.get(character, character.lower())
        for candidate in (character, lookalike, plain, unaccented):
            ids = self._tokenizer.encode(candidate, add_special_tokens=False).ids
            if ids and self._unknown_id not in ids:
                return candidate
        return "" if category.startswith("M") else _UNKNOWN_STAND_IN
