"""Paraphrase by translating into another language and back (Sennrich et al. 2016)."""

from collections.abc import Sequence

import torch
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

from cdp_allennlp.core.pairs import Units
from cdp_allennlp.modules.transformer import loading_quietly

_LONGEST = 512


class Translator:
    """Any sequence-to-sequence model. `prompt` goes before each text, for models such as T5."""

    def __init__(self, name: str, prompt: str = "", device: str = "cpu") -> None:
        with loading_quietly(name, "translation model", "--forward and --backward"):
            self._tokenizer = AutoTokenizer.from_pretrained(name)
            self._model = AutoModelForSeq2SeqLM.from_pretrained(name)
        self._model.to(device).eval()
        self._prompt = prompt

    @torch.no_grad()
    def __call__(self, texts: Sequence[str]) -> list[str]:
        inputs = self._tokenizer(
            [self._prompt + text for text in texts],
            padding=True,
            truncation=True,
            max_length=_LONGEST,
            return_token_type_ids=False,
            return_tensors="pt",
        ).to(self._model.device)
        mask = inputs["attention_mask"]
        limits = (3 * mask.sum(dim=1)).clamp(max=_LONGEST - 1).tolist()
        # In transformers 4.49 `generate` loses this mask, and the decoder then reads the padding.
        with self._model.register_forward_pre_hook(
            lambda _, args, kwargs: (args, kwargs | {"attention_mask": mask}), with_kwargs=True
        ):
            # Greedy, so that a resumed run writes what an unbroken one would.
            outputs = self._model.generate(
                **inputs, max_new_tokens=max(limits), num_beams=1, do_sample=False
            )
        return [
            self._tokenizer.decode(ids[: 1 + limit], skip_special_tokens=True).strip()
            for ids, limit in zip(outputs, limits, strict=True)
        ]


class BackTranslation:
    """Each unit is translated alone, so that the boundary between the two survives."""

    def __init__(self, forward: Translator, backward: Translator) -> None:
        self._forward = forward
        self._backward = backward

    def __call__(self, pairs: Sequence[Units]) -> list[Units]:
        units = self._backward(self._forward([unit for pair in pairs for unit in pair]))
        return list(zip(units[::2], units[1::2], strict=True))
