"""Dynamic oracles, and the walk that collects training states with them."""

import random
from collections.abc import Callable, Mapping, Sequence, Set
from typing import NamedTuple

from cdp_allennlp.core.errors import InputError
from cdp_allennlp.core.text import Span
from cdp_allennlp.core.transitions import Action, ActionScorer, State

Oracle = Callable[[State, Set[Span]], tuple[Action, ...]]
"""Gives the right actions in any state, from the spans of the binary gold tree."""


def subtree_oracle(state: State, gold: Set[Span]) -> tuple[Action, ...]:
    """Yu et al. (2018), equation 6: reduce if that builds a gold span, else shift.

    The equation can ask for a shift on an empty queue; here a forced move overrules it. After
    a mistake it can lose gold spans that were still within reach.
    """
    if not state.has_choice:
        return state.legal
    return (Action.REDUCE if (state.top.start, state.top.end) in gold else Action.SHIFT,)


def cost_oracle(state: State, gold: Set[Span]) -> tuple[Action, ...]:
    """The actions that keep the most gold spans within reach: both, if they tie."""
    if not state.has_choice:
        return state.legal
    *deeper, start, end = state.cuts
    lost_by_shift = sum((cut, end) in gold for cut in deeper)
    lost_by_reduce = sum((start, later) in gold for later in range(end + 1, state.size + 1))
    if lost_by_shift == lost_by_reduce:
        return state.legal
    return (Action.SHIFT if lost_by_shift < lost_by_reduce else Action.REDUCE,)


ORACLES: Mapping[str, Oracle] = {"cost": cost_oracle, "subtree": subtree_oracle}


def named_oracle(name: str) -> Oracle:
    if name not in ORACLES:
        raise InputError(f"the oracle is {' or '.join(ORACLES)}, not {name!r}")
    return ORACLES[name]


class Exploration(NamedTuple):
    """Student mode: follow the model with probability `alpha`, and otherwise the oracle."""

    alpha: float
    random: random.Random


class Step(NamedTuple):
    document: int
    state: State
    right: tuple[Action, ...]
    """The oracle's actions: none in the final state."""


class Decision(NamedTuple):
    document: int
    state: State
    target: Action


def collect_decisions(
    trees: Sequence[Set[Span]],
    oracle: Oracle,
    scorer: ActionScorer,
    exploration: Exploration | None = None,
) -> list[Decision]:
    """The states of a `walk` where there is a choice, and one action is the better."""
    return [
        Decision(step.document, step.state, step.right[0])
        for step in walk(trees, oracle, scorer, exploration)
        if step.state.has_choice and len(step.right) == 1
    ]


def walk(
    trees: Sequence[Set[Span]],
    oracle: Oracle,
    scorer: ActionScorer,
    exploration: Exploration | None = None,
) -> list[Step]:
    """Parse each gold tree's EDUs once, and note every state on the way.

    Without `exploration` this is teacher mode, and the scorer is never called. The documents
    advance together, so that the scorer gets batches.
    """
    states = {i: State(max(end for _, end in tree)) for i, tree in enumerate(trees) if tree}
    steps = []
    while states:
        actions, explorers = {}, []
        for index, state in states.items():
            right = oracle(state, trees[index])
            steps.append(Step(index, state, right))
            if not right:
                continue
            actions[index] = right[0]
            if not state.has_choice:
                continue
            if exploration and exploration.random.random() < exploration.alpha:
                explorers.append((index, state))
            elif exploration:
                actions[index] = exploration.random.choice(right)
        if explorers:
            for (index, _), probability in zip(explorers, scorer(explorers), strict=True):
                actions[index] = Action.REDUCE if probability > 0.5 else Action.SHIFT
        states = {index: states[index].apply(action) for index, action in actions.items()}
    return steps
