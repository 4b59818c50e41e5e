import json
import subprocess
import sys

import pytest

from tests.trees import AWKWARD, ROOT

TEXT = AWKWARD["plain-control"]


@pytest.fixture
def parse(cdp, archive):
    return lambda *arguments, **more: cdp("parse", "--model", archive, *arguments, **more)


def test_the_default_is_a_tree(parse):
    status, out, err = parse("--text", TEXT)
    assert (status, err) == (0, "")
    assert "[1] 因为" in out
    assert "└─" in out


def test_files_folders_and_standard_input(parse, tmp_path):
    (tmp_path / "a.txt").write_bytes("雨\r\n雪".encode("utf-8-sig"))
    (tmp_path / "b.jsonl").write_text('{"id": 1, "edus": ["雨", "雪"]}', "utf-8")
    (tmp_path / "._a.txt").write_bytes(b"\xff")
    records = parse(tmp_path, "-", "--format", "json", stdin="风".encode()).records
    assert [(r["id"], r["text"]) for r in records] == [("a", "雨\r\n雪"), (1, "雨雪"), (None, "风")]
    records = parse("--format", "json", stdin=b'oops\n{"text": "a"}').records
    assert ["error" in record for record in records] == [True, False]


def test_every_record_has_its_result_and_a_bad_one_sets_the_status(parse, tmp_path):
    file = tmp_path / "in.jsonl"
    file.write_bytes(b'{"id": "x"}\n' + (ROOT / "fixtures/awkward_texts.jsonl").read_bytes() * 2)
    outcome = parse(file, "--format", "json", "--beam", 2)
    assert outcome.status == 1
    assert [record.get("text") for record in outcome.records] == [
        None,
        *AWKWARD.values(),
        *AWKWARD.values(),
    ]
    assert outcome.records[0]["id"] == "x"
    assert outcome.records[0]["error"].startswith("line 1: there is neither")
    assert f"{file}: line 1:" in outcome.err


def test_segment_only_output_can_be_fed_back(parse, tmp_path):
    file = tmp_path / "new/edus.jsonl"
    assert parse("--text", TEXT, "--segment-only", "--format", "json", "--output", file).out == ""
    assert '"nodes": []' in file.read_text("utf-8")
    assert parse(file).out == parse("--text", TEXT).out


def test_given_edus_can_be_ignored(parse):
    record = json.dumps({"edus": list(TEXT)}).encode()
    assert (
        parse("--ignore-edus", stdin=record).out
        == parse("--text", TEXT).out
        != parse(stdin=record).out
    )


def test_an_ambiguous_encoding_must_be_named(parse, tmp_path):
    file = tmp_path / "a.txt"
    file.write_bytes("Un café glacé, déjà payé.".encode("latin-1"))
    assert f"{file}: the encoding is ambiguous" in parse(file).err
    assert "café" in parse(file, "--encoding", "latin-1", "--format", "json").out


def test_limits_cost_only_their_own_record_and_can_be_raised(parse, tmp_path):
    file = tmp_path / "a.jsonl"
    file.write_text(f'{{"text": "{"雨" * 50}"}}\n{{"text": "雪"}}\n', "utf-8")
    for option, size in [("--max-characters", 50), ("--max-bytes", 163)]:
        first, second = parse(file, option, 20, "--format", "json").records
        assert first["error"].startswith("line 1: over the limit of 20")
        assert option in first["error"]
        assert second["text"] == "雪"
        assert parse(file, option, size - 1).status == 1
        assert parse(file, option, size).status == 0
    assert "limit of 500,000 characters" in parse("--text", "雨" * 500_001).err


def test_mistakes_give_one_line_and_leave_files_alone(cdp, tmp_path):
    file = tmp_path / "a.txt"
    file.write_text("keep")
    for arguments, cause in [
        (["absent.txt", "--output", file], "absent.txt: no such file"),
        (["--text", "雨", "--model", "absent", "--output", file], "absent: no such model"),
        ([tmp_path, "--output", file], "both input and output"),
        ([file, "--output", tmp_path], "is a folder"),
    ]:
        status, out, err = cdp("parse", *arguments)
        assert (status, out, err.count("\n"), file.read_text()) == (1, "", 1, "keep")
        assert cause in err


def test_the_command_starts_without_torch():
    code = "import sys, cdp_allennlp.cli; print({'torch', 'allennlp', 'nltk'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
