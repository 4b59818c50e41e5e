import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cdp_allennlp import InputError, Request
from cdp_allennlp.core.text import visible
from cdp_allennlp.formats.inputs import read_requests, read_trees
from cdp_allennlp.formats.jsonl import dump_record, to_document
from tests.trees import documents, tree

DOCUMENT = tree(("SN", "causal-cause", "天下雨了，", "比赛取消。"), "a")
RECORD = {
    "format": 1,
    "id": "a",
    "text": "天下雨了，比赛取消。",
    "edus": [
        {"start": 0, "end": 5, "text": "天下雨了，"},
        {"start": 5, "end": 10, "text": "比赛取消。"},
    ],
    "nodes": [
        {
            "edus": [0, 2],
            "children": [[0, 1], [1, 2]],
            "nuclearity": "SN",
            "relation": "causal-cause",
        }
    ],
}


def test_format_1():
    assert DOCUMENT.to_json() == RECORD
    assert to_document(RECORD) == DOCUMENT
    assert "天下雨了" in dump_record(RECORD)


@given(
    documents(
        st.text(st.sampled_from("甲\u2028\x85\x9b\ud800\n") | st.characters()).filter(visible)
    )
)
def test_round_trip(document):
    (line,) = dump_record(document.to_json()).encode().decode().splitlines()
    assert to_document(json.loads(line)) == document


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": 2}, "upgrade"),
        ({"text": None}, '"text" must be str'),
        ({"edus": ["天下雨了，"]}, '"start" is missing'),
        ({"text": "天下雪了，比赛取消。"}, "EDU 1 is not the text"),
        ({"nodes": [3]}, '"children" is missing'),
        ({"nodes": [RECORD["nodes"][0] | {"children": [[0, 1], [1]]}]}, "two whole numbers"),
        ({"nodes": [RECORD["nodes"][0] | {"edus": [0, 1]}]}, "has children over"),
    ],
)
def test_a_bad_tree_is_explained(change, cause):
    with pytest.raises(InputError, match=cause):
        to_document(RECORD | change)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b'{"text": "a', "not JSON"),
        (b'{"text": "\xff"}', "undecodable byte at column 11"),
        (b'"a"', "expected a JSON object"),
        (b'{"txt": "a"}', 'there is neither "text" nor "edus"'),
        (b'{"text": 5}', '"text" must be a string'),
        (b'{"edus": "ab"}', '"edus" must be a list of strings'),
        (b'{"text": "ab", "edus": ["b"]}', "EDU 1 has 'b'"),
        (b'{"text": "a", "id": NaN}', "not usable JSON"),
        pytest.param(b"[" * 100_000, "not usable JSON", id="deep"),
    ],
)
def test_a_bad_line_costs_only_itself(tmp_path, line, cause):
    file = tmp_path / "in.jsonl"
    file.write_bytes(b'{"text": "a"}\n\n' + line + b'\n{"edus": ["b", "c"], "id": 7}')
    first, failure, last = read_requests(file)
    assert (first, last) == (Request("a"), Request("b c", [(0, 1), (2, 3)], 7))
    assert str(failure).startswith(f"{file}: line 3: {cause}")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.JSONL", dump_record(RECORD).replace("\n", "\r\n") * 2),
        ("a.json", dump_record(RECORD) * 2),
        ("a.json", json.dumps([RECORD] * 2, indent=2)),
        ("a.jsonl", json.dumps([RECORD] * 2, indent=2)),
        ("a", dump_record(RECORD) * 2),
    ],
    ids=["crlf", "lines", "list", "list as .jsonl", "no suffix"],
)
def test_files_as_other_programs_write_them(tmp_path, encoding, name, content):
    (tmp_path / name).write_bytes(content.encode(encoding))
    assert list(read_trees(tmp_path / name)) == [DOCUMENT] * 2
