import pytest
from hypothesis import given
from hypothesis import strategies as st

from cdp_allennlp.core.breaks import unbreakable_offsets
from cdp_allennlp.core.layout import LINES, with_true_lines
from cdp_allennlp.core.script import standard_script
from cdp_allennlp.core.text import visible_offsets
from tests.trees import AWKWARD

PROSE = AWKWARD["pdf-hard-wrapped"].replace("\n", "") + AWKWARD["plain-control"]


def wrapped(text, width, end="\n"):
    return end.join(text[start : start + width] for start in range(0, len(text), width))


def lines(text, mode="auto"):
    return with_true_lines(text, mode).replace("\u200b", "").splitlines()


@pytest.mark.parametrize("width", [14, 23, 40])
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_wrapped_paragraphs_are_joined_and_headings_are_not(width, end):
    paragraphs = ["一、方法", "\u3000\u3000" + PROSE, "\u3000\u3000" + PROSE, "", PROSE]
    assert lines(end.join(wrapped(p, width, end) for p in paragraphs)) == paragraphs


@pytest.mark.parametrize(
    "text",
    [
        AWKWARD["headings-and-lists"],
        AWKWARD["fullwidth-indent-paragraphs"],
        AWKWARD["pretokenised"],
        "山前的雨已经停了，云还没有散。\n河里的水慢慢退了，桥还没有干。\n田里的人陆续来了，天还没有亮。",
        "镇图书馆重新开放，读者排起长队\n"
        "渡口连续三天停航，山路车流大增\n苗圃连夜挖渠引水，旱情有所缓解",
        "1. 每人限借五本，借期是三十天\n2. 逾期没有还的，暂停借阅资格\n"
        "3. 如果书有损坏，按照原价赔偿。",
    ],
)
def test_real_lines_are_kept(text):
    assert with_true_lines(text) == text


def test_the_user_can_decide():
    assert len(lines(AWKWARD["pdf-hard-wrapped"], "keep")) == 5
    assert lines("番\n茄\nfresh\nfruit\n- 梨\n\n枣", "join") == [
        "番茄fresh fruit",
        "- 梨",
        "",
        "枣",
    ]


def test_spaces_part_the_clauses_of_chat():
    assert lines(AWKWARD["spaces-as-punctuation"]) == AWKWARD["spaces-as-punctuation"].split()


def test_script_and_punctuation_are_folded_only_in_chinese():
    assert standard_script(AWKWARD["traditional"]) == AWKWARD["plain-control"]
    assert standard_script("太急,忘了.好吗?") == "太急，忘了。好吗？"
    assert standard_script('他说"好",又说"OK"和"行"') == '他说“好”，又说"OK"和“行”'
    for kept in (
        '`x="好"`',
        "打开文件.txt",
        AWKWARD["english-only"],
        AWKWARD["numbers-times-versions"],
    ):
        assert standard_script(kept) == kept


@given(st.lists(st.sampled_from([*AWKWARD.values(), *"\n\r ,.`", "```", "\ud800"])).map("".join))
def test_no_offset_moves(text):
    for mode in LINES:
        shown = standard_script(with_true_lines(text, mode))
        assert (len(shown), visible_offsets(shown)) == (len(text), visible_offsets(text))


@pytest.mark.parametrize(
    "unit",
    [
        *("9:30", "1,280", "3.5%", "v2.10.1", "-18.5℃", "０．７％", "COVID-19", "R&D"),
        *("snake_case", "cafe\u0301s", "don't", "first.last+x@example.org"),
        *("https://example.com/a?b=1,2&c#d", "www.example.com/a,b"),
        *("👨\u200d👩\u200d👧", "👍🏽", "🇨🇳", "葛\U000e0100", "？！", "……", "——"),
        *("《手艺，与耐心》", "`a，b`", "**先**", "[排错，页](https://example.com/faq)"),
    ],
)
def test_no_cut_inside(unit):
    assert set(range(2, len(unit) + 1)) <= unbreakable_offsets(f"看{unit}吧")


@pytest.mark.parametrize("mark", "”）。…🎉")
def test_a_closing_mark_stays_with_its_clause(mark):
    assert 2 in unbreakable_offsets(f"放假{mark}我们")


@pytest.mark.parametrize("marker", ["1. ", "1.2 ", "一、", "（一）", "① ", "- ", "## ", "第三章 "])
def test_a_marker_stays_with_its_item(marker):
    assert set(range(3, len(marker) + 3)) <= unbreakable_offsets(f"题\n{marker}借书")


def test_a_spelled_bracket_is_no_minus_sign():
    assert len("雨。-LSB-1-RSB-") not in unbreakable_offsets("雨。-LSB-1-RSB-1798年")
