"""The bracketed .dis trees of RST-DT, GUM and GCDT."""

import re
from dataclasses import dataclass, field

from cdp_allennlp.core.errors import InputError
from cdp_allennlp.core.text import Span
from cdp_allennlp.core.tree import Document
from cdp_allennlp.formats.assembly import Assembly, Unit
from cdp_allennlp.formats.tags import unescape

_TOKEN = re.compile(
    r"""\(\s*(?P<role>Root|Nucleus|Satellite)\b
      | \(\s*(?:span\s+\d+\s+\d+|leaf\s+\d+|prom\s[^()]*)\s*\)
      | \(\s*rel2par\s+(?P<relation>[^()]+?)\s*\)
      | \(\s*text\s+_!(?P<text>.*?)_!(?://TT_ERR)?\s*\)(?=\s*(?://TT_ERR)?\s*\))
      | (?P<close>\))
      | //TT_ERR
      | (?P<stray>\S+)""",
    re.VERBOSE | re.DOTALL,
)
PARAGRAPH_END = "<P>"


@dataclass
class _Open:
    role: str
    relation: str = ""
    leaf: Span | None = None
    nuclei: list[Unit] = field(default_factory=list)
    satellites: list[Unit] = field(default_factory=list)


def read_dis(source: str, id: str | None = None) -> Document:
    assembly = Assembly()
    edus: list[str] = []
    stack: list[_Open] = []
    closed = False
    for token in _TOKEN.finditer(source):
        try:
            if token["stray"] or closed or not (stack or token["role"]):
                raise InputError(f"unexpected {token[0][:20]!r}")
            if token["role"]:
                stack.append(_Open(token["role"]))
            elif token["relation"]:
                stack[-1].relation = unescape(token["relation"])
            elif token["text"] is not None:
                stack[-1].leaf = len(edus), len(edus) + 1
                edus.append(unescape(token["text"].replace(PARAGRAPH_END, "\n")))
            elif token["close"]:
                _close(stack, assembly)
                closed = not stack
        except InputError as error:
            line = source.count("\n", 0, token.start()) + 1
            raise InputError(f"line {line}: {error}") from None
    if not closed:
        raise InputError("the file ends inside its tree" if stack else "the file holds no tree")
    return assembly.document(edus, id)


def _close(stack: list[_Open], assembly: Assembly) -> None:
    node = stack.pop()
    if node.leaf and (node.nuclei or node.satellites):
        raise InputError("a node has both text and children")
    if not (stack or node.leaf or node.nuclei or node.satellites):
        return  # an empty text
    if not node.leaf and not node.nuclei:
        raise InputError("a node has neither text nor a nucleus")
    span = node.leaf or assembly.attach(assembly.join(node.nuclei), node.satellites)
    if stack:
        if not node.relation:
            raise InputError("a node has no rel2par")
        siblings = stack[-1].satellites if node.role == "Satellite" else stack[-1].nuclei
        siblings.append((span, node.relation))
