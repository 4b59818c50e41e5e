"""CDTB-14, the Chinese Discourse Treebank of Li et al. (2014): one tree a paragraph.

Each paragraph gives a document with the id `FILE-PARAGRAPH`, or a `Failure` that says why not.
"""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial

from cdp_allennlp.core.errors import InputError
from cdp_allennlp.core.tree import Document
from cdp_allennlp.formats.cdtb_nested import tree_from_nested
from cdp_allennlp.formats.cdtb_rows import Row, tree_from_rows
from cdp_allennlp.formats.failure import Failure
from cdp_allennlp.formats.jsonl import load_json, to_document
from cdp_allennlp.formats.tags import End, Start, scan
from cdp_allennlp.formats.xml_text import with_exact_text

_PARAGRAPH_TAGS = ("P", "PARAGRAPH")
_CSV_COLUMNS = ("p_id", "RelationType", "Sentence", "Center")


@dataclass
class _Paragraph:
    tag: str
    number: str
    attributes: dict[str, str]
    content: list[Start | End | str] = field(default_factory=list)
    closed: bool = False

    def tree(self) -> Document:
        if not self.closed:
            raise InputError(f"its <{self.tag}> is not closed; is the file cut short?")
        if self.tag == "PARAGRAPH":
            return tree_from_nested(self.content)
        if self.number == "0" or self.number.startswith("-"):
            raise InputError("its ID marks it as having no tree")
        tags = [event for event in self.content if isinstance(event, Start)]
        rows = [tag.attributes for tag in tags if tag.name == "R"]
        if not rows and "Edus" in self.attributes:
            edus = load_json(self.attributes["Edus"])
            text = load_json(self.attributes.get("Text", ""))
            return to_document({"text": text, "edus": edus, "nodes": []})
        return with_exact_text(tree_from_rows(rows), self.attributes.get("Text", ""))

    def named_tree(self, file_id: str | None) -> Document | Failure:
        item = _named(self.tree, file_id, self.number)
        with suppress(InputError):
            return replace(item, id=load_json(self.attributes.get("DocumentId", "")))
        return item


def read_cdtb(source: str, id: str | None = None) -> Iterator[Document | Failure]:
    """The released XML (`P` > `R`), its variant (`P` > `Relations` > `R`), or nested XML."""
    paragraphs: list[_Paragraph] = []
    is_document = False
    for event in scan(source):
        if isinstance(event, Start) and event.name in _PARAGRAPH_TAGS:
            number = event.attributes.get("ID", str(len(paragraphs) + 1)).strip()
            paragraphs.append(_Paragraph(event.name, number, event.attributes))
        elif paragraphs and not paragraphs[-1].closed:
            paragraphs[-1].content.append(event)
            paragraphs[-1].closed = event == End(paragraphs[-1].tag)
        elif isinstance(event, Start | End) and event.name == "DOC":
            is_document = isinstance(event, Start)
    if not paragraphs:
        raise InputError("not CDTB: there is no <P> or <PARAGRAPH> element")
    for paragraph in paragraphs:
        yield paragraph.named_tree(id)
    if is_document and paragraphs[-1].closed:
        yield Failure("its <DOC> is not closed; is the file cut short?", id)


def read_cdtb_csv(source: str, id: str | None = None) -> Iterator[Document | Failure]:
    """The CSV of Hung et al. (2020): a row for each relation."""
    # A spreadsheet may have saved it with lines above the header, or with another delimiter.
    header = re.search(r"(?im)(?<![^\r\n])[^\r\n]*\bp_id\b[^\r\n]*", source)
    if not header:
        raise InputError("not CDTB's CSV: no line names the column p_id")
    above = source.count("\n", 0, header.start())
    reader = csv.DictReader(
        io.StringIO(source[header.start() :], newline=""),
        restval="",
        delimiter=max(",;\t", key=header[0].count),
    )
    paragraphs: dict[str, list[Row]] = defaultdict(list)
    try:
        known = {name.lower(): name for name in (*_CSV_COLUMNS, "r_id", "SentencePosition")}
        reader.fieldnames = [
            known.get(name.strip().lower(), name) for name in reader.fieldnames or ()
        ]
        if missing := [name for name in _CSV_COLUMNS if name not in reader.fieldnames]:
            raise InputError(f"line {above + 1}: not CDTB's CSV: there is no column {missing[0]}")
        for row in reader:
            if any(str(value).strip() for value in row.values()):
                name = _whole(row.get("r_id", "")) or f"at line {above + reader.line_num}"
                paragraphs[_whole(row["p_id"])].append(
                    {**row, "ID": name, "Center": _whole(row["Center"])}
                )
    except csv.Error as error:
        raise InputError(f"line {above + reader.line_num}: {error}") from None
    if not paragraphs:
        raise InputError("it has a header and no rows")
    for number, rows in paragraphs.items():
        yield _named(partial(tree_from_rows, rows), id, number)


def _whole(number: str) -> str:
    return number.strip().removesuffix(".0")  # as pandas writes a column that has a gap


def _named(build: Callable[[], Document], file_id: str | None, number: str) -> Document | Failure:
    name = f"{file_id}-{number}" if file_id else number
    try:
        return build().with_id(name)
    except InputError as error:
        return Failure(f"paragraph {number}: {error}", name)
