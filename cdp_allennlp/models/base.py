"""What every model of this package does alike."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from allennlp.common.util import is_distributed, is_global_primary
from allennlp.data import Vocabulary
from allennlp.models import Model
from overrides import overrides
from torch import Tensor

from cdp_allennlp.core.binarise import Direction
from cdp_allennlp.core.calibration import Calibration
from cdp_allennlp.core.errors import InputError
from cdp_allennlp.core.labelling import LabelSet
from cdp_allennlp.core.pairs import Pair
from cdp_allennlp.core.parser import Parser
from cdp_allennlp.core.pipeline import Reading
from cdp_allennlp.core.tree import Document
from cdp_allennlp.core.words import Word
from cdp_allennlp.models.scorecard import Scorecard
from cdp_allennlp.modules.bridge import Bridge, BridgedTexts
from cdp_allennlp.modules.consistency import ConsistencyLoss
from cdp_allennlp.modules.imitator import Imitator
from cdp_allennlp.modules.text_encoder import EncodedTexts, TextEncoder
from cdp_allennlp.modules.word_tagger import WordTagger
from cdp_allennlp.runtime.model_folder import ENCODER_FOLDER


class ScoredModel(Model):
    """Reports Parseval scores."""

    default_predictor = "cdp_parser"
    scorecard: Scorecard

    @overrides(check_signature=False)
    def get_metrics(self, reset: bool = False) -> dict[str, float]:
        return self.scorecard.metrics(reset)

    def total(self, parts: Sequence[Tensor | None]) -> Tensor:
        losses = [loss for loss in parts if loss is not None]
        if self.training and is_distributed():
            # The processes wait for a gradient for every weight, also those that a batch skips.
            losses += [0 * x.flatten()[0] for x in self.parameters() if x.requires_grad]
        # A batch may offer nothing to learn, and the trainer still calls `backward`.
        return torch.stack(losses).sum() if losses else torch.zeros((), requires_grad=True)


class ParsingModel(ScoredModel, ABC):
    """Goes all the way from text to tree: a `Network` for the core's pipeline."""

    labels: LabelSet
    direction: Direction
    beam: int
    calibration: Calibration | None = None

    @abstractmethod
    def read(self, texts: Sequence[str]) -> Reading: ...

    def parser(self, beam: int | None = None) -> Parser:
        return Parser(self, beam)


class EncoderModel(ScoredModel, ABC):
    """Has one encoder, and learns from gold trees. The loss is the sum of its parts' losses."""

    uda: ConsistencyLoss | None = None
    bridge: Bridge | None = None
    """Set by the `cdp_bridge` callback, if the training data is in another language."""

    def __init__(self, vocab: Vocabulary, encoder: TextEncoder, **kwargs: Any) -> None:
        super().__init__(vocab, **kwargs)
        self.encoder = encoder
        self.word_tagger: WordTagger | None = None
        self.imitator: Imitator | None = None
        home = (
            Path(self.serialization_dir) if self.serialization_dir and is_global_primary() else None
        )
        if home and (home / "config.json").exists() and not (home / ENCODER_FOLDER).exists():
            encoder.save_skeleton(home)

    @overrides(check_signature=False)
    def forward(
        self,
        documents: list[Document],
        paraphrases: Sequence[Pair] = (),
        words: Sequence[Sequence[Word]] = (),
        hints: Sequence[np.ndarray] = (),
    ) -> dict[str, Any]:
        """Outside training, also predicts and scores."""
        if self.training and bool(paraphrases) != bool(self.uda):
            raise InputError("UDA needs both the model's `uda` and the data loader `cdp_uda`")
        strings = [document.text for document in documents]
        bridge = self.bridge if self.training else None
        texts = BridgedTexts(bridge, strings) if bridge else EncodedTexts(self.encoder, strings)
        losses = self.losses(texts, documents, paraphrases)
        if self.training and self.word_tagger:
            if not words:
                raise InputError("the model's `word_tagger` needs cdp_treebank_with_words")
            losses.append(self.word_tagger.loss(texts, documents, words))
        if self.training and self.imitator:
            losses.append(self.imitator.loss(texts, hints))
        output: dict[str, Any] = {"loss": self.total(losses)}
        if not self.training:
            output["predictions"] = self.score(texts, documents)
        return output

    @abstractmethod
    def losses(
        self, texts: EncodedTexts, documents: list[Document], paraphrases: Sequence[Pair]
    ) -> list[Tensor | None]: ...

    @abstractmethod
    def score(self, texts: EncodedTexts, documents: list[Document]) -> list[Document]:
        """Add a batch to the scorecard, and return the predictions."""
