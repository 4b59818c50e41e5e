"""Parseval scores for each kind of node: by genre, by the level of the text, or by length."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

from cdp_allennlp.core.breaks import Break, breaks_before
from cdp_allennlp.core.parseval import KEYS, Count, Parseval, agreements, edges
from cdp_allennlp.core.text import Span, visible_offsets
from cdp_allennlp.core.tree import Document

Grouping = Callable[[Document], Callable[[Span], str]]
"""Given a gold tree, names the group of any span of its text's visible characters."""
Breakdown = dict[str, dict[str, Count]]

_LEVELS = {
    Break.NONE: "within a sentence",
    Break.SENTENCE: "within a paragraph",
    Break.LINE: "across paragraphs",
}


def breakdown(
    parseval: Parseval, pairs: Iterable[tuple[Document, Document | None]], grouping: Grouping
) -> Breakdown:
    """Pooled counts for each group and key. Genres come by name, other groups shortest first."""
    counts: Breakdown = defaultdict(lambda: dict.fromkeys(KEYS[1:], Count()))
    shortest: dict[str, int] = {}
    for gold, predicted in pairs:
        group_of = grouping(gold)
        wanted, found = parseval.nodes(gold), parseval.nodes(predicted or Document(""))
        for span in wanted | found:
            group, length = group_of(span), span[1] - span[0]
            shortest[group] = min(length, shortest.get(group, length))
            for key, agrees in agreements(wanted.get(span), found.get(span)).items():
                counts[group][key] += Count(int(agrees), int(span in wanted), int(span in found))
    order = sorted(counts) if grouping is by_genre else sorted(counts, key=shortest.__getitem__)
    return {group: counts[group] for group in order}


def by_genre(gold: Document) -> Callable[[Span], str]:
    """GCDT and GUM name a document CORPUS_GENRE_TITLE."""
    parts = str(gold.id).split("_")
    return lambda span: parts[1] if len(parts) > 2 else "unknown"


def by_level(gold: Document) -> Callable[[Span], str]:
    """By the strongest break between the gold EDUs that a span covers."""
    places, offsets = edges(gold)[:-1], visible_offsets(gold.text)
    breaks = breaks_before(gold.text, [offsets[place] for place in places])

    def level(span: Span) -> str:
        inside = breaks[bisect_right(places, span[0]) : bisect_left(places, span[1])]
        return _LEVELS.get(max(inside, default=Break.NONE), _LEVELS[Break.NONE])

    return level


def by_count(starts: Sequence[int], lows: Sequence[int]) -> Callable[[Span], str]:
    """By how many of the units that begin at `starts` a span touches, in ranges from each of
    `lows`, which begin with 1."""
    names = [str(a) if b - a == 1 else f"{a}-{b - 1}" for a, b in zip(lows, lows[1:], strict=False)]
    names.append(f"{lows[-1]}+")

    def size(span: Span) -> str:
        count = bisect_left(starts, span[1]) - bisect_right(starts, span[0]) + 1
        return names[bisect_right(lows, count) - 1]

    return size


def by_edus(gold: Document) -> Callable[[Span], str]:
    return by_count(edges(gold), (1, 2, 3, 4, 5, 10, 20))


GROUPINGS: dict[str, Grouping] = {"genre": by_genre, "level": by_level, "edus": by_edus}
