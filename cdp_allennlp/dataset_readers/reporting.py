"""Nothing is left out of a dataset silently."""

import logging
from collections.abc import Iterable
from pathlib import Path
from typing import TypeVar

from cdp_allennlp.core.display import printable
from cdp_allennlp.core.errors import InputError
from cdp_allennlp.formats.failure import Failure

logger = logging.getLogger(__name__)

T = TypeVar("T")

_SAMPLE_MARKER = "SAMPLE.md"


def warn_of_sample(source: str, files: Iterable[Path]) -> None:
    if any((file.parent.parent / _SAMPLE_MARKER).exists() for file in files):
        logger.warning(
            "Using the invented SAMPLE treebank (%s): it shows that the commands work, and its "
            "scores mean nothing. docs/training.md says how to use a real treebank.",
            source,
        )


def usable(items: Iterable[T | Failure], source: str, noun: str) -> list[T]:
    """Name and count the failures, and return the rest."""
    kept: list[T] = []
    failures: list[Failure] = []
    for item in items:
        if isinstance(item, Failure):
            failures.append(item)
        else:
            kept.append(item)
    for failure in failures if kept or len(failures) > 1 else ():
        logger.warning("Left out %s", printable(str(failure)))
    if not kept:
        raise InputError(f"{source}: no usable {noun}" + (f"; {failures[0]}" if failures else ""))
    level = logging.WARNING if failures else logging.INFO
    logger.log(level, "%s: read %d %s, left out %d", source, len(kept), noun, len(failures))
    return kept
