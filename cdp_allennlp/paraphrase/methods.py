"""The ways to paraphrase. None loads torch or a model until there is work for it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from cdp_allennlp.core.pairs import Units

LANGUAGE_MODEL = "google-bert/bert-base-chinese"

Paraphraser = Callable[[Sequence[Units]], list[Units]]


class Method(NamedTuple):
    description: str
    """Stored in each record, so that a resumed run cannot mix two methods."""
    load: Callable[[], Paraphraser]


def back_translation(forward: tuple[str, str], backward: tuple[str, str], device: str) -> Method:
    """Each direction is a model and its prompt."""

    def load() -> Paraphraser:
        from cdp_allennlp.paraphrase.back_translation import BackTranslation, Translator

        return BackTranslation(Translator(*forward, device), Translator(*backward, device))

    return Method(" | ".join(filter(None, ["back-translation", *forward, *backward])), load)


def masked_lm(model: str, seed: int, device: str) -> Method:
    def load() -> Paraphraser:
        from cdp_allennlp.paraphrase.masked_lm import MaskedLmSubstitution

        return MaskedLmSubstitution(model, seed, device)

    return Method(f"masked-lm | {model} | seed {seed}", load)
