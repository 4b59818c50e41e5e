import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from tokenizers import Tokenizer

from cdp_allennlp import Document
from cdp_allennlp.core.breaks import Break, breaks_before
from cdp_allennlp.core.segmentation import BoundaryScores, decode_edus
from cdp_allennlp.core.text import visible
from cdp_allennlp.core.tokens import FoldingTokeniser
from cdp_allennlp.core.windows import make_windows, pair_window

UNKNOWN, START, SEPARATOR = 1, 2, 3
ODD = "雨雪，。“ \n\r\u200b\u200d\ufeff\ufffd\x00\ud800\u0301\ufe0f½㎡Aé9😅𠮷["
TEXTS = st.text(st.sampled_from(ODD) | st.characters(), max_size=60)


@pytest.fixture(scope="module")
def tokenise(encoder):
    return FoldingTokeniser(Tokenizer.from_file(str(encoder / "tokenizer.json")), UNKNOWN)


def cut_wherever_allowed(tokenise, text):
    tokens = tokenise(text)
    emissions = np.tile([0.0, 1.0], (len(tokens), 1))
    edus = decode_edus(text, BoundaryScores(tokens, emissions, np.zeros((2, 2))))
    return [edu.text for edu in Document.build(text, edus).edus]


def test_unknown_characters_are_folded_for_the_model_alone(tokenise):
    assert tokenise("“Ａpé”……-LSB-1-RSB-").ids == tokenise("「ape」⋯⋯[1]").ids
    assert tokenise("\ufeff雨\u200b雪 “").starts == [1, 3, 5]
    assert tokenise("a😅b").ids.count(UNKNOWN) == 1


def test_control_tokens_in_the_text_are_text(tokenise):
    assert min(tokenise("[SEP][CLS][PAD][UNK][MASK]").ids) > 4


@given(TEXTS)
def test_any_text_gives_tokens_and_edus_that_lose_nothing(tokenise, text):
    tokens = tokenise(text)
    assert bool(tokens.ids) == bool(visible(text))
    assert tokens.starts == sorted(tokens.starts)
    assert visible("".join(cut_wherever_allowed(tokenise, text))) == visible(text)
    for start in tokens.starts:
        first, end = tokens.covering((start, start + 1))
        assert set(tokens.starts[first:end]) == {start}


@pytest.mark.parametrize(
    "whole",
    [
        "gRPC",
        "1,280",
        "v2.10.1",
        "3.5%",
        "👨\u200d👩\u200d👧",
        "（雨）",
        "https://a.b/c?d=1,2",
        "雪。”",
    ],
)
def test_no_cut_inside(tokenise, whole):
    edus = cut_wherever_allowed(tokenise, f"雨{whole}雨")
    assert (edus[-2].removeprefix("雨"), edus[-1]) == (whole.removeprefix("雨"), "雨")


def test_breaks_come_from_punctuation_and_lines_alone():
    text = "甲，乙；丙。”[1] 丁 戊\r\n己"
    expected = [Break.EDGE, Break.CLAUSE, Break.SEMICOLON, Break.SENTENCE, Break.NONE, Break.LINE]
    assert breaks_before(text, [text.index(c) for c in "甲乙丙丁戊己"]) == expected


@given(st.text("雨雪，。\n", max_size=200), st.integers(16, 40))
def test_windows_fit_and_own_each_token_once(tokenise, text, size):
    tokens = tokenise(text)
    windows = make_windows(tokens, size, START, SEPARATOR)
    assert all(len(window.ids) <= size and window.positions for window in windows)
    assert [window.ids[at] for window in windows for at in window.positions] == tokens.ids


def test_windows_overlap_only_where_they_cut_a_sentence(tokenise):
    sentences = make_windows(tokenise("雨雪雨雪雨雪。" * 9), 32, START, SEPARATOR)
    assert [(len(w.ids), len(w.positions)) for w in sentences] == [(30, 28), (30, 28), (9, 7)]
    first, second = make_windows(tokenise("雨" * 40), 32, START, SEPARATOR)
    assert (len(first.ids) - 2 - len(first.positions), second.positions[0] - 1) == (4, 4)


@pytest.mark.parametrize(
    ("left", "right", "kept"), [(3, 4, (3, 4)), (40, 4, (9, 4)), (3, 40, (3, 10)), (40, 40, (6, 7))]
)
def test_a_pair_shares_its_window_fairly(left, right, kept):
    window = pair_window([8] * left, [9] * right, 16, START, SEPARATOR)
    assert window.ids == (START, *[8] * kept[0], SEPARATOR, *[9] * kept[1], SEPARATOR)
    assert window.second_segment == window.ids.index(9)


def test_punctuation_alone_is_no_unit(tokenise):
    assert cut_wherever_allowed(tokenise, "雨——雪\n——") == ["雨——", "雪", "——"]
