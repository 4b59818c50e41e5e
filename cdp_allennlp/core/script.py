"""The simplified script and full-width punctuation that Chinese treebanks are written in."""

from functools import cache
from typing import Any

import regex

from cdp_allennlp.core.breaks import ADDRESS, CODE_SPAN

_HAN_RUN = regex.compile(r"\p{Han}+")
_FULL_WIDTH = str.maketrans(",.;:!?｡､", "，。；：！？。、")
_AFTER_HAN = r"(?<=\p{Han}[\p{Pe}\p{Pf}\" ]{0,3}[!?]{0,8})"
_HALF_WIDTH = regex.compile(
    rf"(?:{ADDRESS}|{CODE_SPAN})(*SKIP)(*FAIL)"
    rf"|[｡､]|[,;:!?](?= ?\p{{Han}})|{_AFTER_HAN}(?:[,;:!?]|\.(?![.\da-zA-Z]))"
)
_STRAIGHT_QUOTES = regex.compile(rf'{CODE_SPAN}(*SKIP)(*FAIL)|"([^"\n]{{0,500}})"')


def standard_script(text: str) -> str:
    """For the model's eyes alone. Every character keeps its offset."""
    text = _HALF_WIDTH.sub(lambda mark: mark[0].translate(_FULL_WIDTH), text)
    text = _STRAIGHT_QUOTES.sub(lambda x: f"“{x[1]}”" if _HAN_RUN.search(x[1]) else x[0], text)
    return _HAN_RUN.sub(lambda run: _simplified(run[0]), text)


def _simplified(run: str) -> str:
    converted: str = _converter().convert(run)
    return converted if len(converted) == len(run) else run


@cache
def _converter() -> Any:
    import opencc  # late, so that reading and scoring trees does not wait for it

    return opencc.OpenCC("t2s")
