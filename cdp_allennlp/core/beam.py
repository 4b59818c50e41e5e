"""Beam search over shift-reduce actions, scored as in Hung et al. (2020), section 2.6."""

from collections.abc import Sequence
from dataclasses import dataclass

from cdp_allennlp.core.binarise import Split
from cdp_allennlp.core.errors import InputError
from cdp_allennlp.core.transitions import Action, ActionScorer, State

_History = tuple[Split, "_History"] | None


@dataclass(slots=True)
class _Hypothesis:
    state: State
    total: float = 0.0
    choices: int = 0
    built: _History = None

    @property
    def score(self) -> float:
        """The mean probability of the actions that had a choice. Forced moves would count as
        certain, and favour the sequences that have many of them."""
        return self.total / self.choices if self.choices else 1.0

    def extend(self, action: Action, probability: float | None = None) -> "_Hypothesis":
        return _Hypothesis(
            self.state.apply(action),
            self.total + (probability or 0.0),
            self.choices + (probability is not None),
            (self.state.top, self.built) if action is Action.REDUCE else self.built,
        )

    def splits(self) -> list[Split]:
        splits, history = [], self.built
        while history:
            split, history = history
            splits.append(split)
        return splits


def beam_search(sizes: Sequence[int], scorer: ActionScorer, width: int = 1) -> list[list[Split]]:
    """Build a binary tree over each number of EDUs. Width 1 is greedy.

    The documents advance together, so that the scorer gets batches.
    """
    if width < 1:
        raise InputError(f"the beam width must be 1 or more, not {width}")
    beams = [[_Hypothesis(State(size))] for size in sizes]
    # Every parse of a document takes the same number of steps, so its beam ends all at once.
    while active := [index for index, beam in enumerate(beams) if beam[0].state.legal]:
        asked = [(i, h.state) for i in active for h in beams[i] if h.state.has_choice]
        answers = iter(scorer(asked) if asked else ())
        for index in active:
            candidates = []
            for hypothesis in beams[index]:
                if hypothesis.state.has_choice:
                    reduce = next(answers)
                    candidates.append(hypothesis.extend(Action.SHIFT, 1 - reduce))
                    candidates.append(hypothesis.extend(Action.REDUCE, reduce))
                else:
                    candidates.append(hypothesis.extend(hypothesis.state.legal[0]))
            beams[index] = sorted(candidates, key=lambda h: -h.score)[:width]
    return [beam[0].splits() for beam in beams]
