"""A tree drawn for the terminal, one line a node or EDU."""

from cdp_allennlp.core.display import display_width, printable, wrap
from cdp_allennlp.core.tree import Document

# Past this depth the guide lines would push the text off any screen.
_MAX_DEPTH = 40
_NARROWEST = 20


def draw_tree(document: Document, columns: int | None = None) -> str:
    """With `columns`, a long EDU goes on under its own first character."""
    lines = [] if document.id is None else [f"# {printable(str(document.id))}"]
    nodes = {node.edus: node for node in document.nodes}
    roots = list(nodes)[:1] or [(n, n + 1) for n in range(len(document.edus))]
    stack = [(span, "", "", 0) for span in reversed(roots)]
    while stack:
        span, lead, guides, depth = stack.pop()
        if span not in nodes:
            lines += _leaf(f"{lead}[{span[1]}] ", guides, document.edus[span[0]].text, columns)
            continue
        node = nodes[span]
        confidence = "" if node.confidence is None else f" ({node.confidence:.2f})"
        lines.append(f"{lead}{printable(node.relation)}{confidence}")
        for index in reversed(range(len(node.children))):
            last = index == len(node.children) - 1
            note = f"(depth {depth + 1}) " if depth >= _MAX_DEPTH else ""
            lead = f"{guides}{note}{'└' if last else '├'}─{node.nuclearity[index]} "
            deeper = guides if note else guides + ("    " if last else "│   ")
            stack.append((node.children[index], lead, deeper, depth + 1))
    return "\n".join(lines + ["(no text)"] * (not document.edus)) + "\n"


def _leaf(lead: str, guides: str, text: str, columns: int | None) -> list[str]:
    indent, shown = display_width(lead), printable(text)
    first, *rest = wrap(shown, max(columns - indent, _NARROWEST)) if columns else [shown]
    return [lead + first, *(guides.ljust(indent) + line for line in rest)]
