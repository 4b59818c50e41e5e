"""The rows of the paper's tables, and the trained models that each is made of."""

from collections.abc import Collection
from typing import NamedTuple


class System(NamedTuple):
    title: str
    models: tuple[str, ...]
    """Names in `tables.libsonnet`: a complete parser, or a pipeline's three."""
    beams: tuple[int, ...] = (1,)


BASELINE = "Right-branching"
SYSTEMS = {
    "cky": System("BERT-CKY", ("cky",)),
    "normal": System("Normal", ("segmenter", "normal", "relation")),
    "dynamic": System("Dynamic", ("segmenter", "dynamic", "relation")),
    "twice-through": System("Twice through", ("segmenter", "twice_through", "relation")),
    "no-uda": System("Twice through, no UDA", ("segmenter", "twice_through", "relation_no_uda")),
}
RELATION_MODELS = {"relation_no_uda": "-UDA", "relation": "+UDA"}


def choose_systems(names: Collection[str], beams: Collection[int]) -> list[System]:
    """As in the paper, wider beams are tried on its own system alone."""
    return [
        system._replace(beams=tuple(sorted({1, *beams}))) if name == "twice-through" else system
        for name, system in SYSTEMS.items()
        if name in names
    ]
