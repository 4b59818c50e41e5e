"""Putting any text into XML, which has no way to write some characters."""

import json
import re
from xml.sax.saxutils import escape

from cdp_allennlp.core.errors import InputError
from cdp_allennlp.core.tree import Document

_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f]")
_NO_CHARACTER = re.compile("[\ud800-\udfff\ufffe\uffff]")
_REFERENCES = {'"': "&quot;", "\t": "&#9;", "\n": "&#10;", "\r": "&#13;"}


def writable(text: str) -> str:
    """Each character that XML forbids becomes a space, or U+FFFD if it is not a control."""
    return _NO_CHARACTER.sub("\ufffd", _CONTROL.sub(" ", text))


def escaped(text: str) -> str:
    """For an element or an attribute."""
    return escape(writable(text), _REFERENCES)


def exact_text(document: Document) -> str:
    """The text as a JSON string that XML can hold, even in a processing instruction."""
    quoted = json.dumps(document.text, ensure_ascii=False)
    return re.sub(f">|{_NO_CHARACTER.pattern}", lambda x: f"\\u{ord(x[0]):04x}", quoted)


def with_exact_text(document: Document, exact: str) -> Document:
    """Put back what `exact_text` kept, unless someone has edited the EDUs since."""
    try:
        text = json.loads(exact)
        spans = document.with_text(writable(text)).edu_spans
        return Document.build(text, spans, document.nodes, document.id)
    except (InputError, ValueError, TypeError, RecursionError):
        return document
