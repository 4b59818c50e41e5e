import json

import pytest

from tests.trees import SAMPLE, tree, written

KEYS = ["segmentation", "span", "nuclearity", "relation", "full"]
A = tree(("NS", "causal-cause", "甲", "乙"), "a")
B = tree(("NNN", "joint-list", "丙", "丁", "戊"), "b")


@pytest.fixture
def score(cdp, tmp_path):
    def call(golds, predictions, *options):
        for name, documents in (("gold", golds), ("predicted", predictions)):
            (tmp_path / f"{name}.jsonl").write_text(
                "\n".join(json.dumps(d.to_json()) for d in documents)
            )
        return cdp(
            "score", tmp_path / "gold.jsonl", tmp_path / "predicted.jsonl", "--json", *options
        )

    return call


def test_human_agreement_on_gcdt(cdp, gcdt):
    (record,) = cdp("score", gcdt / "data/rs3/test", gcdt / "data/rs3/double", "--json").records
    assert [record[key] for key in KEYS] == [100, 84.27, 66.15, 57.77, 56.12]
    assert "right-binarised" in record["metric"]


def test_cdtb_is_scored_multiway_and_convert_can_binarise(cdp, tmp_path):
    binary = tmp_path / "binary.jsonl"
    cdp("convert", SAMPLE / "test", "--format", "json", "--binarise", "left", "--output", binary)
    report = cdp("score", SAMPLE / "test", binary, "--per-relation").out
    assert "multiway, coarse CDTB classes" in report
    assert "| 并列类" in report
    assert " 96.97 |" in report  # 16 nodes, one of them three-way
    assert (
        cdp("score", SAMPLE / "test", binary, "--tree", "left", "--json").records[0]["full"] == 100
    )


def test_pairing_is_by_id_or_else_in_order(score):
    assert score([A, B], [B, A]).records[0]["full"] == 100
    assert score([A, B], [A.with_id(None), B.with_id(None)]).records[0]["full"] == 100
    assert score([A], [A.with_id("other")]).records[0]["full"] == 100


@pytest.mark.parametrize("predictions", [[A], [A, A.with_id("b")]], ids=["absent", "another text"])
def test_a_document_without_its_prediction_counts_as_missed(score, predictions):
    outcome = score([A, B], predictions)
    assert (outcome.status, outcome.records[0]["full"]) == (1, 50)
    assert "document b" in outcome.err


@pytest.mark.parametrize(
    ("predictions", "cause"),
    [
        ([A, A], "two trees have the id 'a'"),
        ([A.with_id("c")], "no ids in common"),
        ([A.with_id(None)], "cannot be paired"),
        ([], "no trees there"),
    ],
)
def test_what_cannot_be_scored(score, predictions, cause):
    status, out, err = score([A, B], predictions)
    assert (status, out) == (1, "")
    assert cause in err


@pytest.mark.parametrize("average", ["micro", "macro"])
def test_the_interval_is_over_documents(cdp, tmp_path, average):
    right, wrong = tree(("SN", "cause", "甲", "乙")), tree(("NN", "list", "甲", "乙"))
    (tmp_path / "gold").write_text(written("json", *[right] * 100), "utf-8")
    (tmp_path / "predicted").write_text(written("json", *[right, wrong] * 50), "utf-8")
    arguments = "score", tmp_path / "gold", tmp_path / "predicted", "--average", average
    intervals = cdp(*arguments, "--json").records[0]["intervals"]
    assert intervals["span"] == [100, 100]
    assert intervals["full"] == pytest.approx([40, 60], abs=1)  # of a binomial with n = 100
    assert "95% low" in cdp(*arguments).out
