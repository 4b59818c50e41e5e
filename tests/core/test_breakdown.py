from hypothesis import given

from cdp_allennlp.core.breakdown import GROUPINGS, breakdown
from cdp_allennlp.core.parseval import Count, Metric, Parseval
from cdp_allennlp.core.relations import GUM
from cdp_allennlp.experiments.baseline import RightBranching
from tests.trees import documents, tree, written

FIRST = ("NS", "mode", ("SN", "causal", "甲，", "乙。"), "丙。\n")
GOLD = tree(("NN", "joint", FIRST, "丁。"), "gcdt_news_a")
PREDICTED = tree(
    ("NN", "joint", ("NS", "causal", "甲，", "乙。"), ("NN", "joint", "丙。\n", "丁。"))
)


def test_scores_by_level_and_length():
    levels, lengths = (
        breakdown(Parseval(GUM), [(GOLD, PREDICTED)], GROUPINGS[name]) for name in ("level", "edus")
    )
    assert {name: (row["relation"], row["full"]) for name, row in levels.items()} == {
        "within a sentence": (Count(1, 1, 1), Count(0, 1, 1)),
        "within a paragraph": (Count(0, 1, 0), Count(0, 1, 0)),
        "across paragraphs": (Count(1, 1, 2), Count(1, 1, 2)),
    }
    spans = [(size, row["span"]) for size, row in lengths.items()]
    assert spans == [("2", Count(1, 1, 2)), ("3", Count(0, 1, 0)), ("4", Count(1, 1, 1))]


@given(documents().filter(lambda document: document.nodes))
def test_the_groups_add_up_to_the_whole(gold):
    pairs = [(gold, RightBranching([gold])(gold))]
    parseval = Parseval.of(GUM, Metric(), pairs)
    for grouping in GROUPINGS.values():
        rows = breakdown(parseval, pairs, grouping).values()
        assert sum((row["full"] for row in rows), Count()).f1 == parseval.scores()["full"]


def test_cdp_score_reports_by_genre(cdp, tmp_path):
    (tmp_path / "gold.jsonl").write_text(written("json", GOLD), "utf-8")
    arguments = "score", tmp_path / "gold.jsonl", "-", "--by", "genre"
    predicted = written("json", PREDICTED).encode()
    assert cdp(*arguments, "--json", stdin=predicted).records[0]["by_genre"] == {
        "news": {"span": 66.67, "nuclearity": 33.33, "relation": 66.67, "full": 33.33, "gold": 3}
    }
    assert "| news  | 66.67 |" in cdp(*arguments, stdin=predicted).out
