"""Writing CDTB-14's XML: a `P` for each document, and an `R` for each node."""

import json
from collections.abc import Mapping

from cdp_allennlp.core.tree import Document
from cdp_allennlp.formats.cdtb_rows import center_of
from cdp_allennlp.formats.xml_text import escaped, exact_text, writable

CDTB_START = '<?xml version="1.0" encoding="utf-8"?>\n<DOC>\n'
CDTB_END = "</DOC>\n"


def write_paragraph(document: Document, number: int) -> str:
    """What CDTB has no place for goes into attributes of `P`, which other readers ignore."""
    own = {"ID": str(number)}
    if document.id is not None:
        own["DocumentId"] = json.dumps(document.id)
    if not document.nodes:
        own["Edus"] = json.dumps([{"start": edu.start, "end": edu.end} for edu in document.edus])
    if not document.nodes or writable(document.text_of(document.nodes[0].edus)) != document.text:
        own["Text"] = exact_text(document)
    ids = {node.edus: n for n, node in enumerate(document.nodes, 1)}
    parents = {child: ids[node.edus] for node in document.nodes for child in node.children}
    depths = document.depths()
    lines = [f"<P{_attributes(own)}>"]
    for node in document.nodes:
        edges = [document.characters(child)[0] for child in node.children]
        edges.append(document.characters(node.edus)[1])
        parts, origin = list(zip(edges, edges[1:], strict=False)), document.edus[0].start
        row = {
            "ID": ids[node.edus],
            "Layer": depths[node.edus] + 1,
            "RelationType": node.relation,
            "Center": center_of(node.nuclearity),
            "ParentId": parents.get(node.edus, -1),
            "ChildList": "|".join(str(ids[child]) for child in node.children if child in ids),
            "Sentence": "|".join(document.text[start:end] for start, end in parts),
            "SentencePosition": "|".join(f"{a - origin + 1}…{b - origin}" for a, b in parts),
        }
        lines.append(f"<R{_attributes(row)}/>")
    return "\n".join([*lines, "</P>\n"])


def _attributes(values: Mapping[str, object]) -> str:
    return "".join(f' {name}="{escaped(str(value))}"' for name, value in values.items())
