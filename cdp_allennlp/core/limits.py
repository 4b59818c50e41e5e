"""How large an input may be. Each limit is far above real use, and says how it is raised."""

from dataclasses import dataclass

from cdp_allennlp.core.errors import InputError
from cdp_allennlp.core.tree import Document


class LimitError(InputError):
    """The input is valid, but too large."""


@dataclass(frozen=True)
class Limits:
    max_characters: int = 500_000
    """Of a text to parse."""
    max_bytes: int = 100_000_000
    """Of a file that is read whole, or of one line of JSON lines."""
    max_depth: int = 10_000
    """Of a tree that is read."""

    def check(self, limit: str, size: int, what: str) -> None:
        if size > (allowed := getattr(self, limit)):
            option = "--" + limit.replace("_", "-")
            raise LimitError(f"over the limit of {allowed:,} {what}; raise it with {option}")

    def check_text(self, text: str) -> None:
        self.check("max_characters", len(text), "characters")

    def check_tree(self, document: Document) -> None:
        self.check("max_depth", max(document.depths().values()), "levels of nesting")


DEFAULT_LIMITS = Limits()
