"""EDUs from a CRF's Begin/Inside scores."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from cdp_allennlp.core.breaks import unbreakable_offsets
from cdp_allennlp.core.text import Span, cut
from cdp_allennlp.core.tokens import Tokens

INSIDE, BEGIN = 0, 1


class BoundaryScores(NamedTuple):
    tokens: Tokens
    emissions: np.ndarray  # (tokens, 2)
    transitions: np.ndarray  # (from, to)


def _best_tag(inside: float, begin: float) -> int:
    return BEGIN if begin > inside else INSIDE


def viterbi(emissions: np.ndarray, transitions: np.ndarray) -> list[int]:
    """The best tag sequence. An emission of minus infinity forbids a tag."""
    # Plain floats: with two tags, a call of NumPy costs more than the sums.
    (inside, begin), *rest = emissions.tolist()
    to_inside, to_begin = transitions.T.tolist()
    pointers = []
    for emission in rest:
        inside_paths = inside + to_inside[INSIDE], begin + to_inside[BEGIN]
        begin_paths = inside + to_begin[INSIDE], begin + to_begin[BEGIN]
        pointers.append((_best_tag(*inside_paths), _best_tag(*begin_paths)))
        inside, begin = max(inside_paths) + emission[INSIDE], max(begin_paths) + emission[BEGIN]
    tags = [_best_tag(inside, begin)]
    for pointer in reversed(pointers):
        tags.append(pointer[tags[-1]])
    return tags[::-1]


def gold_tags(tokens: Tokens, edus: Sequence[Span]) -> list[int]:
    firsts = {tokens.covering(edu)[0] for edu in edus}
    return [BEGIN if index in firsts else INSIDE for index in range(len(tokens))]


def decode_edus(text: str, scores: BoundaryScores) -> list[Span]:
    """Each line starts an EDU, and is tagged as a sequence of its own."""
    tokens, emissions = scores.tokens, scores.emissions.astype(float)
    unbreakable = unbreakable_offsets(text)
    starts = []
    for first, end in tokens.lines():
        emissions[first, INSIDE] = -np.inf
        for index in range(first + 1, end):
            if (
                tokens.starts[index] in unbreakable
                or tokens.starts[index] == tokens.starts[index - 1]
            ):
                emissions[index, BEGIN] = -np.inf
        tags = viterbi(emissions[first:end], scores.transitions)
        edges = [tokens.starts[index] for index, tag in enumerate(tags, first) if tag == BEGIN]
        edges.append(tokens.starts[end] if end < len(tokens) else len(text))
        starts.append(edges[0])
        # Punctuation alone is no unit.
        starts += [a for a, b in pairwise(edges[1:]) if any(map(str.isalnum, text[a:b]))]
    return cut(text, starts)
