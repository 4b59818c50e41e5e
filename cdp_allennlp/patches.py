"""The changes that AllenNLP 2.10.1, which is archived, needs from outside."""

import logging
import sys
from collections.abc import Iterator
from pathlib import Path
from types import TracebackType
from typing import Any

from cdp_allennlp.core.display import printable
from cdp_allennlp.core.errors import CdpError, InputError


def apply_patches() -> None:
    """Changes only a running `allennlp` command. Any other program is left as it is."""
    if "allennlp.__main__" in sys.modules or _run_as_module():
        _show_errors_in_one_line()
    if "allennlp.commands.predict" in sys.modules:
        _let_predictors_read_their_input()


def _run_as_module() -> bool:
    spec = getattr(sys.modules.get("__main__"), "__spec__", None)
    return spec is not None and spec.name == "allennlp.__main__"


def _explanation(error: BaseException | None) -> str | None:
    if isinstance(error, FileNotFoundError):
        cause = f"{error.filename}: no such file or folder" if error.filename else str(error)
        return printable(f"error: {cause}; check the path")
    return printable(f"error: {error}") if isinstance(error, CdpError) else None


def _show_errors_in_one_line() -> None:
    """`allennlp train` replaces the exception hook with a log message, so both need changing."""
    default_hook = sys.excepthook

    def hook(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        if explanation := _explanation(error):
            print(explanation, file=sys.stderr)
        else:
            default_hook(kind, error, trace)

    def shorten(record: logging.LogRecord) -> bool:
        if record.exc_info and (explanation := _explanation(record.exc_info[1])):
            record.msg, record.args, record.exc_info = explanation, None, None
        return True

    sys.excepthook = hook
    logging.getLogger().addFilter(shorten)


def _let_predictors_read_their_input() -> None:
    """`allennlp predict` hides line numbers from a predictor, stops at the first undecodable
    byte, and writes in the locale's encoding. Predictors with `read_file` get round all three."""
    manager = sys.modules["allennlp.commands.predict"]._PredictManager
    if hasattr(manager, "patched_by_cdp"):
        return
    default_init, default_read = manager.__init__, manager._get_json_data

    def init(
        self: Any, predictor: Any, source: str, target: str | None, *args: Any, **kw: Any
    ) -> None:
        ours = hasattr(predictor, "read_file")
        if ours and target and Path(target).resolve() == Path(source).resolve():
            raise InputError(f"{target} is both input and output; name another output file")
        default_init(self, predictor, source, target, *args, **kw)
        if ours and self._output_file:
            self._output_file.reconfigure(encoding="utf-8")
        if ours and hasattr(sys.stdout, "reconfigure"):
            sys.stdout.reconfigure(encoding="utf-8")

    def read(self: Any) -> Iterator[dict[str, Any]]:
        if hasattr(self._predictor, "read_file"):
            yield from self._predictor.read_file(self._input_file)
        else:
            yield from default_read(self)

    manager.__init__, manager._get_json_data, manager.patched_by_cdp = init, read, True
