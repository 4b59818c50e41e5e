import json

from cdp_allennlp.experiments.baseline import RightBranching
from cdp_allennlp.experiments.report import paper_tables
from cdp_allennlp.experiments.treebank_layout import find_splits
from tests.trees import SAMPLE, tree


def rows_of(tables, name):
    rows = [[cell.strip() for cell in line.split("|")[1:-1]] for line in tables.splitlines()]
    return [row[1:] for row in rows if row[:1] == [name]]


def test_one_command_prints_all_tables_and_a_second_call_trains_nothing(cdp, encoder, tmp_path):
    changes = """{
      encoder+: {model_name: %s, revision: null, layers: [2]},
      epochs_of: {segmenter: 1, transition: 1, relation: 1, cky: 1},
    }""" % json.dumps(str(encoder))  # noqa: UP031
    command = "reproduce", SAMPLE, "--output", tmp_path, "--setting", "cheap", "--seeds", 1, 2
    status, tables, err = cdp(*command, "--changes", changes)
    assert status == 0, err
    assert "29 training trees, 8 test trees" in err
    for name in ("Right-branching", "BERT-CKY", "Normal", "Dynamic", "Twice through, no UDA"):
        assert [row[0] == "given" for row in rows_of(tables, name)] == [True, False] * 2
    assert rows_of(tables, "k = 1") == rows_of(tables, "Twice through")[:2]
    assert len(rows_of(tables, "k = 5")) == 2
    assert len(rows_of(tables, "并列类 (9)")[0]) == 6

    configs = {
        run.name: json.loads((run / "config.json").read_text())
        for run in tmp_path.glob("seed-2/*/")
    }
    assert {config["random_seed"] for config in configs.values()} == {2}
    for mode in ("normal", "dynamic", "twice_through"):
        assert configs[mode]["trainer"]["callbacks"][0]["mode"] == mode
    assert [name for name, config in configs.items() if "uda" in config["model"]] == ["relation"]

    weights = {file: file.stat().st_mtime_ns for file in tmp_path.rglob("best.th")}
    assert cdp(*command, "--changes", changes).out == tables
    assert weights == {file: file.stat().st_mtime_ns for file in tmp_path.rglob("best.th")}
    assert "other settings" in cdp(*command, "--changes", changes + "{rate: 0.5}").err


def test_the_tables_give_mean_and_spread_under_the_papers_headings():
    def seed(span):
        scores = {
            "segmentation": 90.0,
            "span": span,
            "nuclearity": 3.0,
            "relation": 2.0,
            "full": 1.0,
        }
        return [{"key": ["multiway micro", "predicted", "Normal", 1], "scores": scores}]

    (row,) = rows_of(paper_tables([seed(70.0), seed(72.0), seed(74.0)]), "Normal")
    assert row == ["90.0 ± 0.0", "72.0 ± 2.0", "2.0 ± 0.0", "3.0 ± 0.0", "1.0 ± 0.0"]


def test_the_baseline():
    baseline = RightBranching([tree(("NS", "cause", ("NNN", "list", "甲", "乙", "丙"), "丁"))])
    expected = tree(("NN", "list", "甲", ("NN", "list", "乙", "丙")))
    assert baseline(expected.with_nodes([])) == expected


def test_layouts(tmp_path):
    assert find_splits(tmp_path)["test"] == f"{tmp_path}#test"
    for name in ("TRAIN", "VALIDATE", "TEST"):
        (tmp_path / name).mkdir()
    assert list(find_splits(tmp_path).values()) == [
        str(tmp_path / n) for n in ("TRAIN", "VALIDATE", "TEST")
    ]
