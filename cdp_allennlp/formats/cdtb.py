"""CDTB-14, the Chinese Discourse Treebank of Li et al. (2014): one tree a paragraph."""

from collections.abc import Iterator

from cdp_allennlp.core.errors import InputError
from cdp_allennlp.core.tree import Document
from cdp_allennlp.formats.cdtb_rows import Row, tree_from_rows
from cdp_allennlp.formats.failure import Failure
from cdp_allennlp.formats.tags import End, Start, scan


def read_cdtb(source: str, id: str | None = None) -> Iterator[Document | Failure]:
    """A document for each paragraph, with the id `FILE-PARAGRAPH`."""
    paragraphs: list[tuple[str, list[Row]]] = []
    closed = True
    for event in scan(source):
        if isinstance(event, Start) and event.name == "P":
            paragraphs.append((event.attributes.get("ID", str(len(paragraphs) + 1)), []))
            closed = False
        elif isinstance(event, Start) and event.name == "R" and paragraphs:
            paragraphs[-1][1].append(event.attributes)
        elif event == End("P"):
            closed = True
    if not paragraphs:
        raise InputError("not CDTB: there is no <P> element")
    for index, (number, rows) in enumerate(paragraphs, 1):
        name = f"{id}-{number}" if id else number
        try:
            if index == len(paragraphs) and not closed:
                raise InputError("the file ends inside it")
            yield tree_from_rows(rows).with_id(name)
        except InputError as error:
            yield Failure(f"paragraph {number}: {error}", name)
