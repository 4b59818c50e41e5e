"""The bundled models with their real encoders, which these tests download once."""

import json

import pytest

import cdp_allennlp
from cdp_allennlp import ModelError
from cdp_allennlp.core.text import visible
from tests.trees import AWKWARD, certain


@pytest.fixture(scope="module")
def zh():
    try:
        return cdp_allennlp.load()
    except ModelError as error:
        if "could not download" not in str(error):
            raise
        pytest.skip(str(error))


def test_plain_connectives_are_understood(zh):
    document = zh.parse("馆长表示，如果经费能够到位，明年就会加盖一层楼。")
    assert [edu.text for edu in document.edus] == [
        "馆长表示，",
        "如果经费能够到位，",
        "明年就会加盖一层楼。",
    ]
    assert [(node.edus, node.nuclearity, node.relation) for node in document.nodes] == [
        ((0, 3), "SN", "attribution-positive"),
        ((1, 3), "SN", "contingency-condition"),
    ]


def test_no_character_is_lost(zh):
    for text, document in zip(AWKWARD.values(), zh.parse_many(AWKWARD.values()), strict=True):
        assert visible("".join(edu.text for edu in document.edus)) == visible(text)
        assert bool(document.nodes) == (len(document.edus) > 1)


def test_word_spaces_make_no_difference(zh):
    plain, spaced = (zh.parse(AWKWARD[name]) for name in ("plain-control", "pretokenised"))
    assert spaced.with_text(plain.text) == plain


def test_it_is_the_default_of_the_command(zh, cdp):
    text = AWKWARD["plain-control"]
    assert cdp("parse", "--text", text, "--format", "json").records == [zh.parse(text).to_json()]


def shape(document):
    return [len(visible(edu.text)) for edu in document.edus], certain(document).nodes


@pytest.mark.parametrize(
    ("name", "tidy"),
    [
        ("traditional", lambda _: AWKWARD["plain-control"]),
        ("pdf-hard-wrapped", lambda text: text.replace("\n", "")),
        ("crlf-and-bom", lambda text: text[1:].replace("\r", "")),
        ("zero-width-and-nbsp", visible),
        ("halfwidth-punctuation", lambda text: text.translate(str.maketrans(",.!?", "，。！？"))),
    ],
)
def test_untidy_text_gets_the_tree_of_tidy_text(zh, name, tidy):
    assert shape(zh.parse(AWKWARD[name])) == shape(zh.parse(tidy(AWKWARD[name])))


@pytest.mark.parametrize("name", ["fullwidth-indent-paragraphs", "many-blank-lines"])
def test_each_paragraph_is_a_subtree(zh, name):
    document = zh.parse(AWKWARD[name])
    assert list(map(document.text_of, document.nodes[0].children)) == AWKWARD[name].split()


def test_lists_and_chat(zh):
    chat, notice = AWKWARD["spaces-as-punctuation"], AWKWARD["headings-and-lists"]
    assert [edu.text for edu in zh.parse(chat).edus] == chat.split()
    starts = {edu.text[:4] for edu in zh.parse(notice).edus}
    assert {line[:4] for line in notice.splitlines()} <= starts


def test_other_languages_get_one_warning(zh, cdp):
    status, out, err = cdp("parse", *["--text", AWKWARD["english-only"]] * 2, "--format", "json")
    assert (status, out.count("\n"), err.count("not Chinese")) == (0, 2, 1)
    assert cdp("parse", "--text", AWKWARD["mixed-english"]).err == ""


def test_the_english_model(zh, cdp):
    text = "The director said that a floor will be added if the money arrives."
    status, out, err = cdp("parse", "--model", "en", "--text", text, "--format", "json")
    (record,) = map(json.loads, out.splitlines())
    assert (status, err) == (0, "")
    assert [edu["text"] for edu in record["edus"]] == [
        "The director said",
        "that a floor will be added",
        "if the money arrives.",
    ]
    assert [(node["nuclearity"], node["relation"]) for node in record["nodes"]] == [
        ("SN", "attribution-positive"),
        ("NS", "contingency-condition"),
    ]
    assert cdp("parse", "--text", text).err.endswith("use --model en\n")
    hint = cdp("parse", "--model", "en", "--text", AWKWARD["plain-control"]).err
    assert (hint.count("\n"), hint.endswith("use --model zh\n")) == (1, True)
    assert cdp("parse", "--model", "en", "--text", "The sign said 小心地滑 in red paint.").err == ""


def test_the_fast_model(zh):
    text = "馆长表示，如果经费能够到位，明年就会加盖一层楼。"
    assert shape(cdp_allennlp.load("zh-fast").parse(text)) == shape(zh.parse(text))
