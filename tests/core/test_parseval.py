import pytest
from hypothesis import given
from hypothesis import strategies as st

from cdp_allennlp import InputError
from cdp_allennlp.core.parseval import CHOICES, Count, Metric, Parseval
from cdp_allennlp.core.relations import CDTB, GUM, RST_DT, detect_scheme
from tests.trees import documents, tree

GOLD = tree(("SN", "causal-cause", "甲", ("NNN", "joint-list", "乙", "丙", "丁")))
PREDICTED = tree(
    ("NS", "causal-result", "甲", ("NN", "joint-other", ("NN", "joint-list", "乙", "丙"), "丁"))
)


def scores(*pairs, **settings):
    parseval = Parseval(GUM, Metric(**settings))
    for pair in pairs:
        parseval.add(*pair)
    return [round(score, 1) for score in parseval.scores().values()]


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({}, [100, 66.7, 33.3, 66.7, 33.3]),
        ({"tree": "left"}, [100, 100, 66.7, 100, 66.7]),
        ({"tree": "left", "labels": "fine"}, [100, 100, 66.7, 33.3, 33.3]),
        ({"tree": "multiway"}, [100, 80, 40, 80, 40]),
        ({"variant": "rst"}, [100, 83.3, 50, 50, 50]),
        ({"variant": "rst", "tree": "multiway"}, [100, 90.9, 54.5, 54.5, 54.5]),
    ],
)
def test_scores_worked_out_by_hand(settings, expected):
    assert scores((GOLD, PREDICTED), **settings) == expected


def test_macro_gives_each_document_one_vote():
    small, single = tree(("NS", "causal-cause", "甲", "乙")), tree("甲")
    pairs = (GOLD, PREDICTED), (small, small), (single, single)
    assert scores(*pairs)[1] == 75
    assert scores(*pairs, average="macro")[1] == 83.3


def test_segmentations_and_word_spaces_may_differ():
    predicted = tree(("SN", "causal-cause", "甲 ", ("NN", "joint-list", "乙", "丙 丁")))
    assert scores((GOLD, predicted)) == [85.7, 80, 80, 80, 80]


def test_a_missing_prediction_misses_everything_and_another_text_is_refused():
    assert scores((GOLD, GOLD), (GOLD, None)) == [66.7] * 5
    with pytest.raises(InputError, match="another text"):
        scores((GOLD, tree("甲乙丙")))


def test_per_relation():
    parseval = Parseval(GUM, Metric(tree="multiway"))
    parseval.add(GOLD, PREDICTED)
    counts = parseval.per_relation()
    assert counts == {"causal": Count(1, 1, 1), "joint": Count(1, 1, 2)}
    assert (counts["joint"].precision, counts["joint"].recall) == (50, 100)


@given(documents(), st.fixed_dictionaries({k: st.sampled_from(v) for k, v in CHOICES.items()}))
def test_a_tree_agrees_with_itself(document, settings):
    assert scores((document, document), **settings) == [100] * 5


@pytest.mark.parametrize(
    ("scheme", "classes"),
    [
        (GUM, {"purpose-goal": "purpose", "same-unit": "same-unit", "topic-question": "topic"}),
        (CDTB, {"目的关系": "因果类", "对比": "并列类", "解说类": "解说类", "其他": "其他"}),
        (
            RST_DT,
            {
                "purpose": "enablement",
                "Consequence-n-e": "cause",
                "elaboration-set-member-e": "elaboration",
                "Same-Unit": "same-unit",
            },
        ),
    ],
)
def test_coarse_classes(scheme, classes):
    assert detect_scheme(classes) is scheme
    assert {label: scheme.coarse(label) for label in classes} == classes
