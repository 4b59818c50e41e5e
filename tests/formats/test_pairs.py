import json

import pytest

from cdp_allennlp.core.pairs import Pair
from cdp_allennlp.formats.jsonl import dump_record
from cdp_allennlp.formats.pairs import pair_record, read_pairs

PAIR = Pair(("桥面结冰", "班车改道"))
PARAPHRASED = Pair(PAIR.units, ("桥上结冰", "班车绕道"))
CONLL = {
    "Arg1": {"RawText": "班车 改道", "CharacterSpanList": [[8, 13]]},
    "Arg2": {"RawText": "桥面 \n结冰", "CharacterSpanList": [[0, 5]]},
}
RELS_2023 = 'doc\tunit1_txt\tunit2_txt\tdir\r\n"d\t桥面 <*> 结冰\t班车 改道\t1>2\r\n'
RELS_2025 = "doc\tunit1_txt\tunit2_txt\tu1_raw\tu2_raw\nd\t_\t_\t桥面结冰\t班车改道\n"


@pytest.fixture
def read(tmp_path):
    def call(name, content):
        (tmp_path / name).write_bytes(content.encode("utf-8-sig"))
        return list(read_pairs(tmp_path / name))

    return call


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("relations.json", dump_record(CONLL) * 2, [PAIR] * 2),
        ("a.json", dump_record({"Sentence": "桥面结冰|班车改道"}), [PAIR]),
        (
            "a.json",
            dump_record({"Sentence": "桥面结冰|班车改道", "aug_Sentence": "桥上结冰|班车绕道"}),
            [PARAPHRASED],
        ),
        (
            "a.jsonl",
            dump_record(pair_record(PARAPHRASED)) + dump_record(pair_record(PAIR)),
            [PARAPHRASED, PAIR],
        ),
        ("a.rels", RELS_2023, [PAIR]),
        ("a.rels", RELS_2025, [PAIR]),
    ],
    ids=["conll", "hung", "hung paraphrased", "own", "disrpt 2023", "disrpt 2025"],
)
def test_formats(read, name, content, expected):
    assert read(name, content) == expected


def test_raw_text_is_cut_into_neighbouring_sentences_and_clauses(read):
    text = "昨天，桥面结了冰，班车改了道。乘客都迟到了。\n下一段是另一件事。"
    expected = [
        Pair(("昨天，桥面结了冰，班车改了道。", "乘客都迟到了。")),
        Pair(("桥面结了冰，", "班车改了道。")),
    ]
    assert read("a.txt", text) == read("a.jsonl", json.dumps({"text": text})) == expected


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.rels", "unit1_txt\tunit2_txt\n__ _\t___ <*> _\n", "line 2: the text is masked"),
        ("a.rels", "unit1_txt\tunit2_txt\n甲\n", "line 2: 1 columns, not 2"),
        ("a.rels", "a\tb\n", "line 1: not a DISRPT"),
        ("a.jsonl", '{"Sentence": "a|b|c"}', "line 1: expected two units"),
        ("a.jsonl", '{"Sentence": "a| "}', "line 1: a pair needs two units"),
        ("a.jsonl", '{"Arg1": {}}', "line 1: Arg1 and Arg2 each need RawText"),
    ],
)
def test_faults(read, name, content, cause):
    (failure,) = read(name, content)
    assert f"{name}: {cause}" in str(failure)
