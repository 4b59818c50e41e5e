import shutil

import pytest

from tests.trees import ENGLISH, chain, tree, written

EXAMPLE = tree(("SN", "causal-cause", "雨，", "停。"))


@pytest.fixture
def source(tmp_path):
    def write(*documents):
        (tmp_path / "in.jsonl").write_text(written("json", *documents), "utf-8")
        return tmp_path / "in.jsonl"

    return write


def test_an_id_chooses_no_path_and_replaces_no_file(cdp, source, tmp_path):
    ids = ["../up", str(tmp_path / "abs"), "..", "", "a", "A", "a", None, "雨" * 300, "NUL", "link"]
    folder = tmp_path / "out"
    folder.mkdir()
    (folder / "link.rs3").symlink_to(tmp_path / "elsewhere")
    file = source(*map(EXAMPLE.with_id, ids))
    assert cdp("convert", file, "--format", "rs3", "--output", folder).status == 0
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in.jsonl", "out"]
    (folder / "link.rs3").unlink()
    assert len(cdp("convert", folder, "--format", "json").records) == len(ids)
    assert (
        "both input and output" in cdp("convert", folder, "--format", "rs3", "--output", folder).err
    )


def test_several_trees_need_a_folder(cdp, source, tmp_path):
    output = tmp_path / "out.dis"
    assert cdp("convert", source(EXAMPLE), "--format", "dis", "--output", output).status == 0
    for more in ([], ["--output", output]):
        status, out, err = cdp("convert", source(chain(2), chain(3)), "--format", "dis", *more)
        assert (status, out) == (1, "")
        assert "one tree a file" in err
    assert output.read_text("utf-8") == written("dis", EXAMPLE)


def test_a_tree_that_the_format_cannot_hold_costs_only_itself(cdp, source):
    file = source(tree(("SNS", "a", "甲", "乙", "丙")), EXAMPLE)
    status, out, err = cdp("convert", file, "--format", "cdtb")
    assert (status, out.count("<P ")) == (1, 1)
    assert "record 1: no Center stands for the nuclearity SNS" in err
    assert cdp("convert", file, "--format", "cdtb", "--binarise", "right").status == 0


def test_chinese_names(cdp, source):
    assert (
        cdp("convert", source(EXAMPLE), "--format", "tree", "--chinese-names").out[:3] == "原因\n"
    )


def test_limits(cdp, source, tmp_path):
    assert (
        "--max-depth" in cdp("convert", source(chain(5)), "--format", "json", "--max-depth", 3).err
    )
    assert cdp("convert", source(chain(5)), "--format", "json", "--max-depth", 4).status == 0
    (tmp_path / "a.dis").write_text(written("dis", EXAMPLE), "utf-8")
    assert (
        "--max-bytes"
        in cdp("convert", tmp_path / "a.dis", "--format", "json", "--max-bytes", 9).err
    )


def test_entities_are_neither_expanded_nor_fetched(cdp, tmp_path):
    (tmp_path / "secret").write_text("hidden")
    start = (
        f'<!DOCTYPE x [<!ENTITY a "hidden"><!ENTITY b SYSTEM "{(tmp_path / "secret").as_uri()}">]>'
    )
    (tmp_path / "a.rs3").write_text(f'{start}<rst><segment id="1">&a;&b;</segment></rst>')
    row = '<R RelationType="x" Center="1" Sentence="&a;|&b;"/>'
    (tmp_path / "b.xml").write_text(f'{start}<DOC><P ID="1">{row}</P></DOC>')
    refused, literal = cdp("convert", tmp_path, "--format", "json").records
    assert "declares entities" in refused["error"]
    assert literal["text"] == "&a;&b;"


def test_a_part_of_a_corpus_can_be_named(cdp, tmp_path):
    trees = tmp_path / "rst/lisp"
    trees.mkdir(parents=True)
    for name in ("GUM_news_a", "GUM_news_b"):
        shutil.copy(ENGLISH / "TEST/wsj_9951.out.dis", trees / f"{name}.dis")
    (tmp_path / "splits.md").write_text("## dev\n * GUM_news_a\n## test\n * GUM_news_b\n")
    for part, name in [("validation", "GUM_news_a"), ("test", "GUM_news_b")]:
        records = cdp("convert", f"{trees}#{part}", "--format", "json").records
        assert [record["id"] for record in records] == [name]
    assert "none of the documents" in cdp("convert", f"{trees}#train", "--format", "json").err
    assert "at random" in cdp("convert", f"{ENGLISH}/TRAINING#train", "--format", "json").err
