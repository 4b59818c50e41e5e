"""Getting a pretrained transformer, and choosing how much of it learns."""

import re
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

import transformers
from torch import nn
from transformers import AutoConfig, AutoModel, AutoTokenizer, PreTrainedModel
from transformers import PreTrainedTokenizerFast as Tokenizer

from cdp_allennlp.core.errors import InputError, ModelError
from cdp_allennlp.runtime.encoder_files import explained_download
from cdp_allennlp.runtime.weights import LORA_SCALE

TUNINGS = ("frozen", "full", "lora")


def load_pretrained(
    name: str, revision: str | None, depth: int | None
) -> tuple[PreTrainedModel, Tokenizer]:
    """The first `depth` layers of a model from the hub or from a folder."""
    with _explained(name):
        config = AutoConfig.from_pretrained(name, revision=revision)
        tokenizer = AutoTokenizer.from_pretrained(name, revision=revision)
    if depth and depth > config.num_hidden_layers:
        raise ModelError(f"the encoder {name} has {config.num_hidden_layers} layers, not {depth}")
    config.num_hidden_layers = depth or config.num_hidden_layers
    with _explained(name):
        model, report = AutoModel.from_pretrained(
            name, revision=revision, config=config, output_loading_info=True
        )
    if missing := [key for key in report["missing_keys"] if "pooler." not in key]:
        raise ModelError(f"the encoder {name} has no weights for {missing[0]}")
    return _without_pooler(model), tokenizer


def load_skeleton(folder: Path) -> tuple[PreTrainedModel, Tokenizer]:
    """A model of the saved shape, for weights that are about to be loaded."""
    with _explained(str(folder)), transformers.modeling_utils.no_init_weights():
        model = AutoModel.from_config(AutoConfig.from_pretrained(folder))
        return _without_pooler(model), AutoTokenizer.from_pretrained(folder)


def _without_pooler(model: PreTrainedModel) -> PreTrainedModel:
    if hasattr(model, "pooler"):
        model.pooler = None
    return model


def _explained(name: str) -> AbstractContextManager[None]:
    return loading_quietly(name, "encoder", "--encoder DIR, or model_name in a config")


@contextmanager
def loading_quietly(name: str, kind: str, option: str) -> Iterator[None]:
    verbosity = transformers.logging.get_verbosity()
    transformers.logging.set_verbosity_error()  # unused heads and layers are expected
    try:
        with explained_download(name, kind, option):
            yield
    finally:
        transformers.logging.set_verbosity(verbosity)


def choose_trainable(model: PreTrainedModel, tuning: str, top: int | None, lora_rank: int) -> None:
    """Let the `top` layers learn, or the whole model if `top` is not given."""
    if tuning not in TUNINGS:
        raise InputError(f"the encoder's tuning is {' or '.join(TUNINGS)}, not {tuning!r}")
    if top is not None and top < 1:
        raise InputError(f"tuned_layers must be 1 or more, not {top}")

    def learns(name: str) -> bool:
        layer = re.search(r"\.(\d+)\.", name)
        return top is None or bool(layer and int(layer[1]) >= model.config.num_hidden_layers - top)

    for name, parameter in model.named_parameters():
        parameter.requires_grad = tuning == "full" and learns(name)
    if tuning == "lora":
        import peft  # slow to import, and seldom needed

        linear = [n for n, module in model.named_modules() if isinstance(module, nn.Linear)]
        targets = list(filter(learns, linear))
        config = peft.LoraConfig(
            r=lora_rank, lora_alpha=LORA_SCALE * lora_rank, target_modules=targets
        )
        peft.inject_adapter_in_model(config, model)
