"""Saying how to install an extra, where an import would fail."""

import shlex
from importlib.util import find_spec
from pathlib import Path

from cdp_allennlp.core.errors import CdpError

OVERRIDES = Path(__file__).parent.parent / "overrides.txt"

_MODULES = {"ray": ("ray", "pyarrow"), "serve": ("fastapi", "uvicorn")}


def require_train(user: str) -> None:
    if not all(map(find_spec, ("allennlp", "torch", "transformers"))):
        raise CdpError(
            f"{user} needs the train extra: pip install uv && uv pip install "
            f"'cdp_allennlp[train]' --override {shlex.quote(str(OVERRIDES))}"
        )


def require_extra(user: str, extra: str) -> None:
    if not all(map(find_spec, _MODULES[extra])):
        raise CdpError(f"{user} needs the {extra} extra: pip install 'cdp_allennlp[{extra}]'")
