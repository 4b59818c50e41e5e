from html.parser import HTMLParser

from cdp_allennlp.formats.failure import Failure
from cdp_allennlp.formats.outputs import WRITERS
from cdp_allennlp.formats.terminal import draw_tree
from tests.trees import tree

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
        assert WRITERS["tree"].item(item).replace("\n", "").isprintable()


def test_text_stays_text_in_the_page():
    tags, texts = [], []
    reader = HTMLParser()
    reader.handle_starttag = lambda tag, attributes: tags.append(tag)
    reader.handle_data = texts.append
    for item in (tree(("NN", MARKUP, MARKUP, "乙"), MARKUP), Failure(MARKUP)):
        reader.feed(WRITERS["html"].item(item))
    assert "script" not in tags
    assert texts.count(MARKUP) == 4
