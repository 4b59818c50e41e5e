import json

import pytest

from cdp_allennlp import Request
from cdp_allennlp.formats.inputs import read_requests, read_trees
from tests.trees import AWKWARD, tree, written

TEXT = AWKWARD["traditional"]
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "big5"]


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_every_kind_of_file_reads_alike(tmp_path, encoding, end):
    def file(name, content):
        (tmp_path / name).write_bytes(content.replace("\n", end).encode(encoding))
        return tmp_path / name

    assert list(read_requests(file("a.TXT", f"{TEXT}\n"))) == [Request(TEXT + end, None, "a")]
    line = json.dumps({"text": TEXT}, ensure_ascii=False) + "\n"
    for name, content in [("a.JSONL", line * 2), ("a.Json", f"[{line},{line}]"), ("a", line * 2)]:
        assert list(read_requests(file(name, content))) == [Request(TEXT)] * 2
    document = tree(("SN", "cause", TEXT[:15], TEXT[15:]), "a")
    for format in ("rs3", "dis", "cdtb"):
        name = "a.XML" if format == "cdtb" else f"a.{format.upper()}"
        assert list(read_trees(file(name, written(format, document)))) == [document]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("雨が降ったので、試合は中止になりました。".encode("shift_jis"), "ambiguous"),
        ("비가 와서 경기가 취소되었습니다.".encode("euc-kr"), "ambiguous"),
        (TEXT.encode() + b"\n\xff" + TEXT.encode(), "line 2: not utf-8"),
        (TEXT.encode()[:-1], "line 1: not utf-8"),
        (b"%PDF-1.7\n", "PDF files are not read"),
    ],
)
def test_nothing_is_misread_silently(tmp_path, data, cause):
    (tmp_path / "a.txt").write_bytes(data)
    (failure,) = read_requests(tmp_path / "a.txt")
    assert cause in failure.cause
