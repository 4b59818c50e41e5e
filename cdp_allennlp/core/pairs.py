"""Pairs of discourse units without labels: the material of unsupervised data augmentation."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from cdp_allennlp.core.breaks import Break, breaks_before
from cdp_allennlp.core.errors import InputError
from cdp_allennlp.core.text import cut, visible, visible_offsets

Units = tuple[str, str]

# Shorter clauses are mostly dates and adverbs; longer units overflow a translation model.
_SHORTEST, _LONGEST = 5, 250


@dataclass(frozen=True)
class Pair:
    units: Units
    """In the order of the text."""
    paraphrase: Units | None = None

    def __post_init__(self) -> None:
        for units in filter(None, (self.units, self.paraphrase)):
            if len(units) != 2 or not all(isinstance(u, str) and visible(u) for u in units):
                raise InputError("a pair needs two units of text, neither of them blank")


def cut_pairs(text: str) -> Iterator[Pair]:
    """Neighbouring sentences of a line, and neighbouring clauses of a sentence."""
    for line in _pieces(text, Break.LINE):
        sentences = _pieces(line, Break.SENTENCE)
        for units in (sentences, *(_pieces(sentence, Break.CLAUSE) for sentence in sentences)):
            for pair in pairwise(units):
                if all(_SHORTEST <= len(unit) <= _LONGEST for unit in pair):
                    yield Pair(pair)


def _pieces(text: str, weakest: Break) -> list[str]:
    offsets = visible_offsets(text)
    breaks = zip(offsets, breaks_before(text, offsets), strict=True)
    return [text[a:b] for a, b in cut(text, [offset for offset, kind in breaks if kind >= weakest])]
