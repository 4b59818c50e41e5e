import pytest

from cdp_allennlp import InputError
from cdp_allennlp.core.words import Word, locate_words, sentences_of, word_ranges
from tests.trees import tree


def words(*sentences):
    return [Word(n, x, x, "X") for text in sentences for n, x in enumerate(text.split(), 1)]


def test_penn_spellings_find_the_texts_own_characters():
    text = 'He said “no” (twice).\n"Go"'
    found = locate_words(text, words("He said `` no '' -LRB- twice -RRB- .", "`` Go ''"))
    assert "|".join(text[a:b] for a, b in found) == 'He|said|“|no|”|(|twice|)|.|"|Go|"'
    assert locate_words("-LSB-1", words("-LSB- 1")) == [(0, 5), (5, 6)]


def test_edus_share_a_word_that_their_boundary_cuts():
    document = tree(("NNN", "list", "a b", "c d", "e"))
    assert word_ranges(document, words("a bc d", "e")) == [(0, 2), (1, 3), (3, 4)]
    assert list(map(len, sentences_of(words("a bc d", "e")))) == [3, 1]


@pytest.mark.parametrize(
    ("sentences", "message"),
    [
        (["a", "b x"], r"word 2 of sentence 2 is 'x', where the text has 'c' \(offset 4\)"),
        (["a b"], r"the words end, but the text goes on: 'c' \(offset 4\)"),
        (["a b c d"], "word 4 of sentence 1 is 'd', but the text has ended"),
    ],
)
def test_a_mismatch_is_placed(sentences, message):
    with pytest.raises(InputError, match=message):
        locate_words("a b c", words(*sentences))
