import random
from itertools import product
from statistics import mean

import numpy as np
import pytest

from cdp_allennlp import InputError
from cdp_allennlp.core.beam import beam_search
from cdp_allennlp.core.cky import cky
from cdp_allennlp.core.labelling import LabelScores, LabelSet
from cdp_allennlp.core.segmentation import viterbi
from cdp_allennlp.core.transitions import Action, State
from tests.trees import binary_trees


def scorer_for(seed):
    def scorer(states):
        assert all(state.has_choice for _, state in states)
        return [random.Random(f"{seed} {state}").random() for _, state in states]

    return scorer


def all_parses(state, scorer, built=(), chosen=()):
    if not state.legal:
        yield chosen, set(built)
    for action in state.legal:
        reduce = scorer([(0, state)]) if state.has_choice else []
        probability = [p if action is Action.REDUCE else 1 - p for p in reduce]
        new = [state.top] if action is Action.REDUCE else []
        yield from all_parses(state.apply(action), scorer, [*built, *new], [*chosen, *probability])


@pytest.mark.parametrize("seed", range(20))
def test_a_wide_beam_finds_the_best_mean_and_width_one_is_greedy(seed):
    scorer = scorer_for(seed)
    parses = list(all_parses(State(6), scorer))
    best = max(parses, key=lambda parse: mean(parse[0]))[1]
    (greedy,) = [built for chosen, built in parses if min(chosen) > 0.5]
    assert set(beam_search([6], scorer, 42)[0]) == best
    assert set(beam_search([6], scorer, 1)[0]) == greedy


def test_documents_in_a_batch_do_not_affect_each_other():
    sizes, scorer = [7, 0, 1, 2, 12], scorer_for(0)
    assert beam_search(sizes, scorer, 3) == [beam_search([size], scorer, 3)[0] for size in sizes]
    with pytest.raises(InputError, match="beam width"):
        beam_search(sizes, scorer, 0)


@pytest.mark.parametrize("length", range(1, 9))
def test_viterbi_agrees_with_enumeration(length):
    chance = np.random.default_rng(length)
    emissions, transitions = chance.normal(size=(length, 2)), chance.normal(size=(2, 2))
    emissions[length // 2, 0] = -np.inf

    def score(tags):
        return emissions[range(length), tags].sum() + transitions[tags[:-1], tags[1:]].sum()

    best = max(map(list, product([0, 1], repeat=length)), key=score)
    assert viterbi(emissions, transitions) == best


def test_labels_are_chosen_by_class_among_the_pairs_seen():
    labels = LabelSet([("NS", "causal-cause"), ("NN", "joint-list"), ("NN", "joint-other")])
    scores = LabelScores(
        np.log([[0.4, 0.25, 0.35]]), np.log([[0.2, 0.6, 0.2]]), np.log([[0.1, 0.9]])
    )
    assert labels.choose(scores) == [("NN", "joint-other", True, 0.35)]


@pytest.mark.parametrize("size", range(1, 9))
def test_cky_agrees_with_enumeration(size):
    scores = np.random.default_rng(size).normal(size=(size + 1, size + 1))
    best = max(binary_trees(0, size), key=lambda tree: sum(scores[s.start, s.end] for s in tree))
    assert set(cky(scores)) == best
