"""Writing rs3, as RSTTool and rstWeb do."""

from collections import Counter

from cdp_allennlp.core.errors import InputError
from cdp_allennlp.core.text import Span, join_edus
from cdp_allennlp.core.tree import Document
from cdp_allennlp.formats.rs3 import TEXT_INSTRUCTION
from cdp_allennlp.formats.xml_text import escaped, exact_text, writable


def write_rs3(document: Document) -> str:
    kinds = sorted(
        {kind for node in document.nodes for kind in _kinds(node.relation, node.nuclearity)}
    )
    if any(name in ("", "span") for name, _ in kinds):
        raise InputError("rs3 cannot hold a relation that has no name, or the name span")
    groups, links = _structure(document, Counter(name for name, _ in kinds))
    lines = ['<?xml version="1.0" encoding="utf-8"?>', "<rst>", "\t<header>", "\t\t<relations>"]
    lines += [f'\t\t\t<rel name="{escaped(name)}" type="{kind}"/>' for name, kind in kinds]
    lines += ["\t\t</relations>", "\t</header>", "\t<body>"]
    for n, edu in enumerate(document.edus, 1):
        lines.append(f'\t\t<segment id="{n}"{links.get(n, "")}>{escaped(edu.text)}</segment>')
    for n, kind in enumerate(groups, len(document.edus) + 1):
        lines.append(f'\t\t<group id="{n}" type="{kind}"{links.get(n, "")}/>')
    lines += ["\t</body>", "</rst>"]
    if join_edus([writable(edu.text) for edu in document.edus]) != document.text:
        lines.append(f"<?{TEXT_INSTRUCTION} {exact_text(document)}?>")
    return "\n".join(lines) + "\n"


def _kinds(relation: str, nuclearity: str) -> list[tuple[str, str]]:
    present = {"rst": "S" in nuclearity, "multinuc": nuclearity.count("N") > 1}
    return [(relation, kind) for kind in present if present[kind]]


def _structure(document: Document, uses: Counter[str]) -> tuple[list[str], dict[int, str]]:
    """The type of each group, and the attributes that attach each element."""
    size = len(document.edus)
    ids: dict[Span, int] = {(n, n + 1): n + 1 for n in range(size)}
    groups: list[str] = []
    links: dict[int, str] = {}

    def attach(children: list[int], parent: int, relation: str) -> int:
        links.update(dict.fromkeys(children, f' parent="{parent}" relname="{escaped(relation)}"'))
        return parent

    def group(kind: str, children: list[int], relation: str) -> int:
        groups.append(kind)
        return attach(children, size + len(groups), relation)

    for node in reversed(document.nodes):
        nuclei = [ids[child] for child in node.nuclei]
        top = nuclei[0] if len(nuclei) == 1 else group("multinuc", nuclei, node.relation)
        if "S" in node.nuclearity:
            if "S" in node.nuclearity.strip("S"):
                raise InputError("rs3 has no satellite between nuclei; add --binarise right")
            # On a multinuclear group, a satellite with such a relation would read as a nucleus.
            if uses[node.relation] > 1 and top > size and groups[top - size - 1] == "multinuc":
                top = group("span", [top], "span")
            attach([ids[child] for child in node.satellites], top, node.relation)
            top = group("span", [top], "span")
        ids[node.edus] = top
    return groups, links
