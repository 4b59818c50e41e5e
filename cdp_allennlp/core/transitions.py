"""The shift-reduce system. It builds structure only; nodes are labelled afterwards."""

from collections.abc import Callable, Sequence
from enum import IntEnum
from typing import NamedTuple

from cdp_allennlp.core.binarise import Split
from cdp_allennlp.core.text import Span


class Action(IntEnum):
    SHIFT = 0
    REDUCE = 1


class State(NamedTuple):
    """A stack and a queue over `size` EDUs.

    The stack's items are adjacent, so their edges describe it: `cuts == (0, 2, 3)` holds
    EDUs `[0, 2)` and `[2, 3)`, and the queue starts at EDU 3.
    """

    size: int
    cuts: tuple[int, ...] = (0,)

    @property
    def legal(self) -> tuple[Action, ...]:
        can_shift, can_reduce = self.cuts[-1] < self.size, len(self.cuts) > 2
        return (Action.SHIFT,) * can_shift + (Action.REDUCE,) * can_reduce

    @property
    def has_choice(self) -> bool:
        return len(self.legal) == 2

    @property
    def top(self) -> Split:
        """The node that a reduce would build."""
        return Split(*self.cuts[-3:])

    @property
    def focus(self) -> tuple[Span, Span, Span]:
        """The second and first items of the stack, and the front of the queue.
        All three exist whenever there is a choice."""
        return *self.top.children, (self.cuts[-1], self.cuts[-1] + 1)

    def apply(self, action: Action) -> "State":
        if action not in self.legal:
            raise ValueError(f"{action.name} is not legal in {self}")
        if action is Action.SHIFT:
            return State(self.size, (*self.cuts, self.cuts[-1] + 1))
        return State(self.size, (*self.cuts[:-2], self.cuts[-1]))


ActionScorer = Callable[[Sequence[tuple[int, State]]], Sequence[float]]
"""Gives the probability of a reduce, for states that have a choice. Each state comes with the
index of its document in the batch."""
