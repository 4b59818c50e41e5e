"""Paraphrase by letting a masked language model replace some Chinese characters."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, field

import regex
import torch
from transformers import AutoModelForMaskedLM, AutoTokenizer

from cdp_allennlp.core.pairs import Units
from cdp_allennlp.core.tokens import FoldingTokeniser
from cdp_allennlp.core.windows import Window, make_windows
from cdp_allennlp.modules.layers import pad
from cdp_allennlp.modules.text_encoder import by_length
from cdp_allennlp.modules.transformer import loading_quietly
from cdp_allennlp.paraphrase.connectives import protected_offsets

_HAN = regex.compile(r"\p{Han}")
_CANDIDATES = 10
_WINDOW = 256


@dataclass
class _Masked:
    text: str
    chance: random.Random
    windows: list[Window] = field(default_factory=list)
    holes: list[tuple[int, Window, int]] = field(default_factory=list)
    """The offset in the text, the window, and the position in it."""


class MaskedLmSubstitution:
    """Masks a `rate` of the Han characters outside connectives, never two in a row, and draws
    another character for each. Where the model gives none a probability of `threshold`, the
    character stays. A pair's paraphrase depends on its text and the seed alone."""

    def __init__(
        self,
        name: str,
        seed: int = 0,
        device: str = "cpu",
        rate: float = 0.25,
        threshold: float = 0.05,
    ) -> None:
        with loading_quietly(name, "language model", "--model"):
            self._tokenizer = AutoTokenizer.from_pretrained(name)
            self._model = AutoModelForMaskedLM.from_pretrained(name)
        self._model.to(device).eval()
        self._tokenise = FoldingTokeniser(
            self._tokenizer.backend_tokenizer, self._tokenizer.unk_token_id
        )
        self._seed, self._rate, self._threshold = seed, rate, threshold

    def __call__(self, pairs: Sequence[Units]) -> list[Units]:
        texts = [self._mask(left + right) for left, right in pairs]
        guesses = self._guess([window for text in texts for window in text.windows])
        filled = [self._fill(text, guesses) for text in texts]
        return [
            (text[: len(left)], text[len(left) :])
            for text, (left, _) in zip(filled, pairs, strict=True)
        ]

    def _mask(self, text: str) -> _Masked:
        masked = _Masked(text, random.Random(f"{self._seed} {text!a}"))
        tokens, kept = self._tokenise(text), protected_offsets(text)
        tokenizer, starts = self._tokenizer, iter(tokens.starts)
        for window in make_windows(tokens, _WINDOW, tokenizer.cls_token_id, tokenizer.sep_token_id):
            ids, holes = list(window.ids), []
            for position, offset in zip(window.positions, starts, strict=False):
                alone = tokenizer.convert_ids_to_tokens(ids[position]) == text[offset]
                free = alone and _HAN.match(text[offset]) and offset not in kept
                if (
                    free
                    and ids[position - 1] != tokenizer.mask_token_id
                    and masked.chance.random() < self._rate
                ):
                    ids[position] = tokenizer.mask_token_id
                    holes.append((offset, position))
            masked.windows.append(window._replace(ids=tuple(ids)))
            masked.holes += [(offset, masked.windows[-1], position) for offset, position in holes]
        return masked

    @torch.no_grad()
    def _guess(self, windows: list[Window]) -> dict[tuple[Window, int], dict[str, float]]:
        guesses = {}
        for group in by_length(windows):
            ids, mask = pad(
                [torch.tensor(window.ids, device=self._model.device) for window in group]
            )
            holes = ids == self._tokenizer.mask_token_id
            logits = self._model(input_ids=ids, attention_mask=mask).logits[holes]
            best = logits.softmax(dim=1).topk(_CANDIDATES)
            places = holes.nonzero().tolist()
            for (row, position), indices, values in zip(
                places, best.indices.tolist(), best.values.tolist(), strict=True
            ):
                words = self._tokenizer.convert_ids_to_tokens(indices)
                guesses[group[row], position] = dict(zip(words, values, strict=True))
        return guesses

    def _fill(self, masked: _Masked, guesses: dict[tuple[Window, int], dict[str, float]]) -> str:
        text, kept = masked.text, protected_offsets(masked.text)
        for offset, window, position in masked.holes:
            options = {
                text[:offset] + word + text[offset + 1 :]: probability
                for word, probability in guesses[window, position].items()
                if probability >= self._threshold and _HAN.fullmatch(word) and word != text[offset]
            }
            # Nor may a substitute spell a connective that was not there.
            options = {new: p for new, p in options.items() if protected_offsets(new) == kept}
            if options:
                (text,) = masked.chance.choices(list(options), list(options.values()))
        return text
