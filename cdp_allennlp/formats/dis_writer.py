"""Writing the bracketed .dis trees of RST-DT."""

import regex

from cdp_allennlp.core.errors import InputError
from cdp_allennlp.core.text import Span, join_edus
from cdp_allennlp.core.tree import Document
from cdp_allennlp.formats.dis import PARAGRAPH_END

_IN_TEXT = regex.compile(r"(?<=_)!|_$|&(?=#|\w+;)|<(?=P>)|[\p{Cc}\p{Cs}\u2028\u2029]")
_IN_RELATION = regex.compile(r"[\s()&\p{Cc}\p{Cs}]")
_DEEPEST_INDENT = 40


def write_dis(document: Document) -> str:
    size = len(document.edus)
    if size > 1 and not document.nodes:
        raise InputError(".dis cannot hold EDUs that have no tree; choose rs3 or json")
    if not size:
        return "( Root )\n"
    nodes, texts = {node.edus: node for node in document.nodes}, _leaves(document)
    lines = []
    stack: list[tuple[Span | None, str, str, int]] = [((0, size), "Root", "", 0)]
    while stack:
        span, role, link, depth = stack.pop()
        indent = "  " * min(depth, _DEEPEST_INDENT)
        if span is None:
            lines.append(f"{indent})")
        elif span not in nodes:
            lines.append(f"{indent}( {role} (leaf {span[1]}){link} (text _!{texts[span[0]]}_!) )")
        else:
            node = nodes[span]
            lines.append(f"{indent}( {role} (span {span[0] + 1} {span[1]}){link}")
            stack.append((None, "", "", depth))
            lone, relation = node.nuclearity.count("N") == 1, _IN_RELATION.sub(_code, node.relation)
            for child, letter in reversed(list(zip(node.children, node.nuclearity, strict=True))):
                name = "span" if lone and letter == "N" else relation
                role = "Nucleus" if letter == "N" else "Satellite"
                stack.append((child, role, f" (rel2par {name})", depth + 1))
    return "\n".join(lines) + "\n"


def _leaves(document: Document) -> list[str]:
    """Each with the white space after it, unless a reader would put that back anyway."""
    texts = [edu.text for edu in document.edus]
    if join_edus(texts) != document.text:
        edges = [0, *(edu.start for edu in document.edus[1:]), len(document.text)]
        texts = [document.text[start:end] for start, end in zip(edges, edges[1:], strict=False)]
    return [_IN_TEXT.sub(_code, text).replace("&#10;", PARAGRAPH_END) for text in texts]


def _code(match: regex.Match[str]) -> str:
    return {"&": "&amp;", "<": "&lt;"}.get(match[0]) or f"&#{ord(match[0])};"
