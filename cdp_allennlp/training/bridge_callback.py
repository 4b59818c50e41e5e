"""Training on a treebank in another language."""

import logging
from collections.abc import Iterable
from typing import Any

from allennlp.common import Lazy
from allennlp.data import DatasetReader, Instance
from allennlp.training import GradientDescentTrainer, TrainerCallback
from overrides import overrides

from cdp_allennlp.core.errors import InputError
from cdp_allennlp.dataset_readers.document_field import content
from cdp_allennlp.models.base import EncoderModel
from cdp_allennlp.modules.bridge import Bridge
from cdp_allennlp.modules.text_encoder import TextEncoder

logger = logging.getLogger(__name__)


@TrainerCallback.register("cdp_bridge")
class BridgeCallback(TrainerCallback):
    """Has the training data read by a multilingual `encoder`, in place of the model's own.

    `treebank` is in the model's own language; only its texts are used. Validation uses the
    model's own encoder. The multilingual one is no part of the model, and is not saved.
    """

    def __init__(
        self,
        serialization_dir: str,
        encoder: Lazy[TextEncoder],
        treebank: str,
        reader: DatasetReader,
    ) -> None:
        super().__init__(serialization_dir)
        self._encoder = encoder
        self._treebank = treebank
        self._reader = reader

    @overrides(check_signature=False)
    def on_start(
        self, trainer: GradientDescentTrainer, is_primary: bool = True, **kwargs: Any
    ) -> None:
        super().on_start(trainer, is_primary, **kwargs)
        model = trainer.model
        if not isinstance(model, EncoderModel) or not model.encoder.frozen:
            raise InputError(
                "the cdp_bridge callback needs a model whose encoder is frozen or kept"
            )
        # Given the run's folder, it would take the encoder saved there, which is the model's.
        multilingual = self._encoder.construct(serialization_dir=None)
        if not multilingual.frozen:
            raise InputError("the encoder of the cdp_bridge callback must be frozen")
        multilingual.to(model.encoder.transformer.device)
        own_texts = _texts(self._reader.read(self._treebank))
        foreign_texts = _texts(trainer.data_loader.iter_instances())
        logger.info("The bridge reads %d and %d texts", len(own_texts), len(foreign_texts))
        model.bridge = Bridge(model.encoder, multilingual, own_texts, foreign_texts)


def _texts(instances: Iterable[Instance]) -> list[str]:
    return [content(instance, "documents").text for instance in instances]
