from html.parser import HTMLParser

from cdp_allennlp.core.display import display_width
from cdp_allennlp.formats.failure import Failure
from cdp_allennlp.formats.page import page_section
from cdp_allennlp.formats.terminal import draw_tree
from tests.trees import tree, written

MARKUP = "<script>alert(1)</script>&amp;"


def test_the_terminal_tree():
    document = tree(("NS", "cause", ("NN", "list", "甲，", "乙，"), "丙。"), "a")
    assert draw_tree(document).splitlines() == [
        "# a",
        "cause",
        "├─N list",
        "│   ├─N [1] 甲，",
        "│   └─N [2] 乙，",
        "└─S [3] 丙。",
    ]


def test_text_cannot_drive_the_terminal():
    hostile = "甲\x1b[2J\r\x9b\u202e\ud800乙"
    for item in (
        tree(("NN", hostile, hostile, hostile), hostile),
        Failure(hostile, hostile, hostile),
    ):
        assert written("tree", item).replace("\n", "").isprintable()


def test_text_stays_text_in_the_page():
    tags, texts = [], []
    reader = HTMLParser()
    reader.handle_starttag = lambda tag, attributes: tags.append(tag)
    reader.handle_data = texts.append
    for item in (tree(("NN", MARKUP, MARKUP, "乙"), MARKUP), Failure(MARKUP)):
        reader.feed(page_section(item))
    assert "script" not in tags
    assert texts.count(MARKUP) == 5


def test_long_edus_wrap_by_their_width_on_the_screen():
    edus = "河水涨到了桥面，ferry stopped😅，所以渡口暂时停航。", "好。"
    lines = draw_tree(tree(("NS", "原因", *edus)), 30).splitlines()
    assert max(map(display_width, lines)) == 30
    assert [line[:8] for line in lines[1:-1]] == ["├─N [1] "] + ["│       "] * 2
    assert "".join(line[8:] for line in lines[1:-1]) == edus[0]
