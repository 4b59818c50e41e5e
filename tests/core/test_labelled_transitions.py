import pytest

from cdp_allennlp.core.binarise import Label
from cdp_allennlp.core.labelled_transitions import (
    EMPTY,
    POP_ROOT,
    SHIFT,
    LabelledActions,
    features,
    replay,
)
from cdp_allennlp.core.oracles import ORACLES, walk
from cdp_allennlp.core.transitions import Action, State
from tests.trees import binary_trees

ACTIONS = LabelledActions([("SN", "attr"), ("NS", "elab"), ("SN", "elab")])
GOLD = {(0, 2): Label("SN", "attr"), (2, 4): Label("NS", "elab"), (0, 4): Label("SN", "elab")}


@pytest.mark.parametrize("oracle", ORACLES.values())
def test_the_oracle_gives_table_1_of_the_paper(oracle):
    steps = walk([GOLD.keys()], oracle, scorer=None)
    expected = [SHIFT, SHIFT, 2, SHIFT, SHIFT, 3, 4, POP_ROOT]
    assert [ACTIONS.right(x.state, x.right, GOLD) for x in steps] == [[x] for x in expected]


def test_a_node_outside_the_gold_tree_may_have_any_label():
    astray = State(4, (0, 1, 2, 3))
    assert ACTIONS.right(astray, [Action.REDUCE], GOLD) == [2, 3, 4]
    assert ACTIONS.right(astray, list(Action), GOLD) == [SHIFT, 2, 3, 4]


def test_the_features_are_three_of_the_stack_and_one_of_the_queue():
    assert features(State(3)) == (EMPTY, EMPTY, EMPTY, (0, 1))
    assert features(State(9, (0, 1, 3, 4, 7))) == ((4, 7), (3, 4), (1, 3), (7, 8))
    assert features(State(3, (0, 2, 3))) == ((2, 3), (0, 2), EMPTY, EMPTY)


@pytest.mark.parametrize("size", range(1, 7))
def test_replay_builds_each_node_of_every_tree_once(size):
    for tree in binary_trees(0, size):
        built = [state.top for state in replay(size, tree)]
        assert built == sorted(tree, key=lambda split: (split.end, -split.start))
