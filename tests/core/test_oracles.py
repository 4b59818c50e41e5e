import random
from functools import cache

import pytest

from cdp_allennlp.core.oracles import Exploration, collect_decisions, cost_oracle, subtree_oracle
from cdp_allennlp.core.transitions import Action, State
from tests.trees import binary_trees


def gold_trees(size):
    return [frozenset((s.start, s.end) for s in splits) for splits in binary_trees(0, size)]


def all_states(size):
    states, frontier = set(), {State(size)}
    while frontier:
        states |= frontier
        frontier = {state.apply(action) for state in frontier for action in state.legal}
    return states


@cache
def best_after(state, action, gold):
    """By enumeration: the most gold spans that this action and any later ones build."""
    gain = action is Action.REDUCE and (state.top.start, state.top.end) in gold
    after = state.apply(action)
    return gain + max((best_after(after, later, gold) for later in after.legal), default=0)


def optimal(state, gold):
    values = {action: best_after(state, action, gold) for action in state.legal}
    return tuple(action for action in state.legal if values[action] == max(values.values()))


def test_action_sequences_are_exactly_the_binary_trees():
    def parses(state, built):
        if not state.legal:
            yield frozenset(built)
        for action in state.legal:
            new = [state.top] if action is Action.REDUCE else []
            yield from parses(state.apply(action), built + new)

    found = list(parses(State(6), []))
    assert len(found) == 42
    assert set(found) == set(binary_trees(0, 6))
    with pytest.raises(ValueError, match="not legal"):
        State(2).apply(Action.REDUCE)


@pytest.mark.parametrize("size", range(2, 8))
def test_the_cost_oracle_gives_exactly_the_optimal_actions(size):
    for gold in gold_trees(size):
        for state in all_states(size):
            assert cost_oracle(state, gold) == optimal(state, gold)


def test_equation_6_loses_reachable_spans_after_a_mistake():
    cases = [(s, gold) for gold in gold_trees(6) for s in all_states(6) if s.has_choice]
    losses = sum(subtree_oracle(s, gold)[0] not in optimal(s, gold) for s, gold in cases)
    assert (losses, len(cases)) == (152, 1092)


@pytest.mark.parametrize("oracle", [cost_oracle, subtree_oracle])
def test_a_teacher_rebuilds_the_gold_tree_without_the_model(oracle):
    for gold in gold_trees(6):
        decisions = collect_decisions([frozenset(), gold], oracle, scorer=None)
        reduced = {(d.state.top.start, d.state.top.end) for d in decisions if d.target}
        # Spans that reach the last EDU are built by forced moves.
        assert reduced == {span for span in gold if span[1] < 6}
        assert {decision.document for decision in decisions} == {1}


@pytest.mark.parametrize("alpha", [0.0, 0.7, 1.0])
def test_a_student_follows_the_model_with_probability_alpha(alpha):
    right_branching = frozenset((start, 4) for start in range(3))
    exploration = Exploration(alpha, random.Random(0))
    always_reduce = lambda states: [1.0] * len(states)  # noqa: E731
    decisions = collect_decisions(
        [right_branching] * 1000, subtree_oracle, always_reduce, exploration
    )
    strayed = sum(decision.state.cuts == (0, 2, 3) for decision in decisions)
    assert strayed / 1000 == pytest.approx(alpha, abs=0.03)
