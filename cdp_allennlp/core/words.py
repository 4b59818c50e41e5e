"""The words of a text, with their tags and dependencies, and where they lie in it."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from cdp_allennlp.core.errors import InputError
from cdp_allennlp.core.text import Span, visible, visible_offsets
from cdp_allennlp.core.tree import Document

LEMMAS, TAGS, ARCS = "lemmas", "pos", "arcs"
"""The namespaces of a vocabulary for `Word.key`, `tag` and `arc`."""

# What Penn Treebank tokenisers, such as CoreNLP's, write in place of the text's own characters.
_PENN_SPELLINGS = {
    **dict(zip(["-LRB-", "-RRB-", "-LSB-", "-RSB-", "-LCB-", "-RCB-"], "()[]{}", strict=True)),
    "``": '"“',
    "''": '"”',
    "`": "'‘",
}


class Word(NamedTuple):
    """`number` and `head` count from 1 within the sentence. A root's head is 0."""

    number: int
    form: str
    lemma: str
    tag: str
    head: int | None = None
    relation: str | None = None

    @property
    def key(self) -> str:
        """What a table of word vectors knows it by."""
        return self.lemma.lower()

    @property
    def arc(self) -> str:
        """Its relation, and the side that its head is on."""
        return f"{self.relation}{'<' if (self.head or 0) < self.number else '>'}"


def sentences_of(words: Sequence[Word]) -> list[Sequence[Word]]:
    starts = [index for index, word in enumerate(words) if word.number == 1 or index == 0]
    return [words[start:end] for start, end in pairwise([*starts, len(words)])]


def locate_words(text: str, words: Sequence[Word]) -> list[Span]:
    """The characters of each word. In order they must spell the text, white space aside."""
    offsets, letters = visible_offsets(text), visible(text)
    spans = []
    done = sentence = 0
    for word in words:
        sentence += word.number == 1
        spellings = [visible(word.form), *_PENN_SPELLINGS.get(word.form, "")]
        found = next((x for x in spellings if x and letters.startswith(x, done)), None)
        if found is None:
            place = f"word {word.number} of sentence {sentence} is {word.form!r}"
            if done == len(letters):
                raise InputError(f"{place}, but the text has ended")
            ahead = text[offsets[done] :][: len(word.form) + 10]
            raise InputError(f"{place}, where the text has {ahead!r} (offset {offsets[done]})")
        spans.append((offsets[done], offsets[done + len(found) - 1] + 1))
        done += len(found)
    if done < len(letters):
        rest = text[offsets[done] :][:20]
        raise InputError(f"the words end, but the text goes on: {rest!r} (offset {offsets[done]})")
    return spans


def word_ranges(document: Document, words: Sequence[Word]) -> list[Span]:
    """The words of each EDU. Two EDUs share a word if their boundary falls inside it."""
    starts = [start for start, _ in locate_words(document.text, words)]
    return [
        (bisect_right(starts, edu.start) - 1, bisect_left(starts, edu.end)) for edu in document.edus
    ]
