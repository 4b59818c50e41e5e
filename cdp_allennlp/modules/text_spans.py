"""Span vectors from running the encoder on each span's own text, as Hung et al. (2020) do."""

from collections.abc import Sequence
from typing import ClassVar

import torch
from overrides import overrides
from torch import Tensor

from cdp_allennlp.core.binarise import Split
from cdp_allennlp.core.text import Span
from cdp_allennlp.core.windows import pair_window
from cdp_allennlp.modules.span_encoder import SpanEncoder, SpanVectors
from cdp_allennlp.modules.text_encoder import EncodedTexts


class _TextSpans(SpanVectors):
    """Encodes each distinct text once, together with whatever else is asked for at that time."""

    def __init__(self, texts: EncodedTexts, edus: Sequence[Sequence[Span]]) -> None:
        super().__init__(edus)
        self._encoder = texts.encoder
        self._texts = texts.texts
        self._edus = edus
        self._known: dict[str, Tensor] = {}
        # A student explores without gradients, but its loss will need them for the same spans.
        self._with_gradients = torch.is_grad_enabled()

    def _text(self, index: int, span: Span) -> str:
        edus = self._edus[index]
        return self._texts[index][edus[span[0]][0] : edus[span[1] - 1][1]]

    @overrides
    def spans(self, spans: Sequence[tuple[int, Span]]) -> Tensor:
        wanted = [self._text(*span) for span in spans]
        # Single EDUs are all needed sooner or later, and make one good batch.
        edus = [
            (i, (n, n + 1))
            for i, size in enumerate(self.sizes)
            for n in range(size)
            if not self._known
        ]
        ahead = [self._text(*edu) for edu in edus]
        if new := [text for text in dict.fromkeys(wanted + ahead) if text not in self._known]:
            with torch.set_grad_enabled(self._with_gradients):
                encoded = EncodedTexts(self._encoder, new).vectors
                self._known |= {t: v.max(dim=0).values for t, v in zip(new, encoded, strict=True)}
        return torch.stack([self._known[text] for text in wanted])


class _TextPairs(_TextSpans):
    @overrides
    def pairs(self, splits: Sequence[tuple[int, Split]]) -> Tensor:
        encoder = self._encoder
        windows = []
        for index, split in splits:
            left, right = (encoder.tokenise(self._text(index, c)).ids for c in split.children)
            windows.append(
                pair_window(left, right, encoder.window, encoder.start_id, encoder.separator_id)
            )
        return torch.cat(encoder.encode_windows(windows))


@SpanEncoder.register("cdp_span_text")
class SpanTextEncoder(SpanEncoder):
    """A span is the max pooling of its text's tokens (section 2.2)."""

    _vectors: ClassVar[type[_TextSpans]] = _TextSpans

    def __init__(self, input_size: int) -> None:
        super().__init__(input_size)

    @overrides
    def forward(self, texts: EncodedTexts, edus: Sequence[Sequence[Span]]) -> SpanVectors:
        return self._vectors(texts, edus)


@SpanEncoder.register("cdp_pair_text")
class PairTextEncoder(SpanTextEncoder):
    """As `cdp_span_text`, but a pair is the `[CLS]` vector of `left [SEP] right` (section 2.3)."""

    _vectors = _TextPairs

    def __init__(self, input_size: int) -> None:
        super().__init__(input_size)
        self.pair_size = input_size
