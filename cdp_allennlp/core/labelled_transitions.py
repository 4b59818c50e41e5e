"""The transition system of Yu et al. (2018), section 2.1: a reduce labels the node it builds."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from cdp_allennlp.core.binarise import Label, Split
from cdp_allennlp.core.text import Span
from cdp_allennlp.core.transitions import Action, State

SHIFT, POP_ROOT, FIRST_REDUCE = 0, 1, 2
"""Numbers of actions. A reduce follows for each pair of nuclearity and relation."""

EMPTY: Span = (0, 0)


def features(state: State) -> tuple[Span, Span, Span, Span]:
    """s0, s1, s2 and q0 of equation 4. One that the state lacks is `EMPTY`."""
    cuts = state.cuts
    s0, s1, s2 = ((cuts[-n - 1], cuts[-n]) if len(cuts) > n else EMPTY for n in (1, 2, 3))
    return s0, s1, s2, (cuts[-1], cuts[-1] + 1) if cuts[-1] < state.size else EMPTY


def replay(size: int, tree: Collection[Split]) -> Iterator[State]:
    """The state in which each node of a binary tree is built."""
    state, nodes = State(size), set(tree)
    while state.legal:
        reduces = Action.REDUCE in state.legal and state.top in nodes
        if reduces:
            yield state
        state = state.apply(Action.REDUCE if reduces else Action.SHIFT)


class LabelledActions:
    def __init__(self, pairs: Sequence[tuple[str, str]]) -> None:
        self._pairs = pairs
        self._numbers = {pair: number for number, pair in enumerate(pairs, FIRST_REDUCE)}

    def __len__(self) -> int:
        return FIRST_REDUCE + len(self._pairs)

    def label(self, number: int, confidence: float) -> Label:
        nuclearity, relation = self._pairs[number - FIRST_REDUCE]
        return Label(nuclearity, relation, confidence=round(confidence, 4))

    def right(self, state: State, moves: Sequence[Action], gold: Mapping[Span, Label]) -> list[int]:
        """The oracle's `moves` as labelled actions. A node that is not in the gold tree has no
        gold label, so any will do."""
        if not moves:
            return [POP_ROOT]
        numbers = [SHIFT] if Action.SHIFT in moves else []
        if Action.REDUCE in moves:
            label = gold.get((state.top.start, state.top.end))
            number = label and self._numbers.get((label.nuclearity, label.relation))
            numbers += [number] if number else self._numbers.values()
        return numbers
