"""From a model folder to a running network, by way of the cache."""

from pathlib import Path

from cdp_allennlp.runtime.cache import cached
from cdp_allennlp.runtime.model_folder import read_manifest
from cdp_allennlp.runtime.network import OnnxNetwork
from cdp_allennlp.runtime.sessions import gpu_providers

BUILD_VERSION = 4
"""Raise it with any change to what `build` writes, so that cached models are built again."""


def open_network(
    folder: Path, encoder: Path | None, precision: str | None, threads: int | None
) -> OnnxNetwork:
    """By default, `precision` is fp32 on a GPU and int8 on a CPU."""
    precision = precision or ("fp32" if gpu_providers() else "int8")

    def build_into(target: Path) -> None:
        from cdp_allennlp.runtime.build import build  # onnx is slow to import, and needed once

        build(folder, encoder, precision == "int8", target)

    built = cached(precision, [BUILD_VERSION, read_manifest(folder)], build_into)
    return OnnxNetwork(built, threads, gpu=precision == "fp32")
