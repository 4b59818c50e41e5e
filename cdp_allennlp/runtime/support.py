"""Which models the light runtime can run."""

from typing import Any

from cdp_allennlp.core.errors import ModelError

_PARTS = {
    "encoder.contextualiser": (None, "cdp_bilstm"),
    "span_encoder": (None, "cdp_pooled"),
    "span_encoder.contextualiser": ("cdp_bilstm",),
    "builder": (None, "cdp_shift_reduce", "cdp_cky"),
}
_ENCODERS = {
    "model_type": ("bert", "roberta", "xlm-roberta"),
    "hidden_act": ("gelu",),
    "position_embedding_type": (None, "absolute"),
    "is_decoder": (None, False),
}


class NeedsTorch(ModelError):
    """The model has a part that only the torch backend can run."""

    def __init__(self, part: str, kind: object) -> None:
        super().__init__(f"the light runtime cannot run a model whose {part} is {kind}")


def part_type(model: dict[str, Any], path: str) -> str | None:
    part: Any = model
    for key in path.split("."):
        part = part.get(key) if isinstance(part, dict) else None
    kind: str | None = part.get("type") if isinstance(part, dict) else part
    return kind


def check_parts(model: dict[str, Any]) -> None:
    for path, supported in _PARTS.items():
        if part_type(model, path) not in supported:
            raise NeedsTorch(path, part_type(model, path))


def check_encoder(config: dict[str, Any]) -> None:
    for key, supported in _ENCODERS.items():
        if config.get(key) not in supported:
            raise NeedsTorch(f"encoder's {key}", config.get(key))
