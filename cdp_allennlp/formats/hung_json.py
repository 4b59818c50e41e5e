"""Writing the JSON of the parser that Hung et al. (2020) released: an object a document."""

from typing import Any

from cdp_allennlp.core.tree import Document, Node
from cdp_allennlp.formats.cdtb_rows import center_of
from cdp_allennlp.formats.jsonl import dump_record


def write_hung_json(document: Document) -> str:
    """`relations` has children before parents. `trees` is the root, or null if there is none."""
    relations = [
        {f"arg{n}": document.text_of(child) for n, child in enumerate(node.children, 1)}
        | _label(node)
        for node in sorted(document.nodes, key=lambda node: (node.edus[1], -node.edus[0]))
    ]
    edus = [edu.text for edu in document.edus]
    return (
        f'{{"id": {_json(document.id)}, "EDUs": {_json(edus)}, "trees": {_nested(document)}, '
        f'"relations": {_json(relations)}}}\n'
    )


def _nested(document: Document) -> str:
    """Written by hand, as the json module recurses."""
    done = {(n, n + 1): _json(edu.text) for n, edu in enumerate(document.edus)}
    for node in reversed(document.nodes):
        arguments = ", ".join(map(done.pop, node.children))
        done[node.edus] = f'{{"args": [{arguments}], {_json(_label(node))[1:]}'
    return done[document.nodes[0].edus] if document.nodes else "null"


def _label(node: Node) -> dict[str, str]:
    return {"sense": node.relation, "center": center_of(node.nuclearity)}


def _json(value: Any) -> str:
    return dump_record(value).rstrip("\n")
