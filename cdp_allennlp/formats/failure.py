"""A record that could not be read. It keeps its place in the stream, so that the rest go on."""

from dataclasses import dataclass
from typing import Any

from cdp_allennlp.core.tree import FORMAT_VERSION


@dataclass(frozen=True)
class Failure:
    cause: str
    """Begins with the place in the file, where there is one."""
    id: Any = None
    file: str | None = None

    def __str__(self) -> str:
        return f"{self.file}: {self.cause}" if self.file else self.cause

    def to_json(self) -> dict[str, Any]:
        error = f"{self.cause} (in {self.file})" if self.file else self.cause
        return {"format": FORMAT_VERSION, "id": self.id, "error": error}
