"""Writing rsd, the dependency form of RST that GUM and GCDT have: an EDU a line."""

import re
from collections import Counter

from cdp_allennlp.core.display import printable
from cdp_allennlp.core.tree import Document


def write_rsd(document: Document) -> str:
    """A satellite hangs from the head of its nucleus, and later nuclei from that of the first."""
    heads = document.heads()
    links = {}
    attached: Counter[int] = Counter()
    for node in reversed(document.nodes):
        head = heads[node.edus]
        for child, role in zip(node.children, node.nuclearity, strict=True):
            if heads[child] != head:
                label = f"{node.relation}_{'m' if role == 'N' else 'r'}"
                links[heads[child]] = attached[head], head + 1, label
        attached[head] += 1
    lines = []
    for index, edu in enumerate(document.edus):
        height, head, label = links.get(index, (0, 0, "ROOT"))
        cells = [index + 1, edu.text, height, "_", "_", "_", head, label, "_", "_"]
        lines.append("\t".join(printable(re.sub(r"\s", " ", str(cell))) for cell in cells) + "\n")
    return "".join(lines)
