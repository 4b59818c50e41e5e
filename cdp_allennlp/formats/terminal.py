"""A tree drawn for the terminal, one line a node or EDU."""

import regex

from cdp_allennlp.core.tree import Document

# Control characters, halves of surrogate pairs, line separators and direction overrides.
_UNSAFE = regex.compile(r"[\p{Cc}\p{Cs}\u2028\u2029\u202a-\u202e\u2066-\u2069]")
# Past this depth the guide lines would push the text off any screen.
_MAX_DEPTH = 40


def printable(text: str) -> str:
    """Spell out what a terminal would obey instead of show."""
    return _UNSAFE.sub(lambda match: ascii(match[0])[1:-1], text)


def draw_tree(document: Document) -> str:
    lines = [] if document.id is None else [f"# {printable(str(document.id))}"]
    if not document.nodes:
        lines += [f"[{n}] {printable(edu.text)}" for n, edu in enumerate(document.edus, 1)]
        return "\n".join(lines + ["(no text)"] * (not document.edus)) + "\n"
    nodes = {node.edus: node for node in document.nodes}
    stack = [(document.nodes[0].edus, "", "", 0)]
    while stack:
        span, lead, guides, depth = stack.pop()
        if span not in nodes:
            lines.append(f"{lead}[{span[1]}] {printable(document.edus[span[0]].text)}")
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
    return "\n".join(lines) + "\n"
