"""A CDTB paragraph in the nested layout: `RELATION` elements within each other, down to `EDU`."""

from collections.abc import Iterable

from cdp_allennlp.core.errors import InputError
from cdp_allennlp.core.text import Span, locate, visible
from cdp_allennlp.core.tree import Document, Node
from cdp_allennlp.formats.cdtb_rows import nuclearity_of
from cdp_allennlp.formats.tags import End, Start

_CENTERS = {"LEFT": "1", "RIGHT": "2", "ALL": "3"}


def tree_from_nested(events: Iterable[Start | End | str]) -> Document:
    """`SENTENCE` is no node. Text between two EDUs joins the first; text before the first EDU or
    after the last, such as a dateline, is outside the tree, as it is in the released layout."""
    edus: list[str] = []
    nodes: list[Node] = []
    open_relations: list[tuple[dict[str, str], list[Span]]] = [({}, [])]
    between, in_edu = "", False
    for event in events:
        if isinstance(event, str):
            text = event if visible(event) else ""  # indentation
            if in_edu:
                edus[-1] += text
            else:
                between += text
        elif event.name == "EDU":
            in_edu = isinstance(event, Start)
            if in_edu:
                edus[-1:] = [edus[-1] + between, ""] if edus else [""]
                open_relations[-1][1].append((len(edus) - 1, len(edus)))
                between = ""
        elif event.name == "RELATION" and isinstance(event, Start):
            open_relations.append((event.attributes, []))
        elif event.name == "RELATION" and len(open_relations) > 1:
            attributes, children = open_relations.pop()
            if len(children) > 1:
                nodes.append(_node(attributes, children))
            open_relations[-1][1].extend([nodes[-1].edus] if len(children) > 1 else children)
    if len(open_relations) > 1:
        raise InputError("a <RELATION> is not closed")
    if not nodes:
        raise InputError("it has no relation")
    if len(tops := open_relations[0][1]) > 1:
        raise InputError(f"no relation joins its {len(tops)} top units")
    return Document.build("".join(edus), locate("".join(edus), edus), nodes)


def _node(attributes: dict[str, str], children: list[Span]) -> Node:
    place = f"the relation over EDUs {children[0][0] + 1} to {children[-1][1]}"
    relation, nuclear = attributes.get("TYPE") or attributes.get("CTYPE"), attributes.get("NUCLEAR")
    if not relation:
        raise InputError(f"{place} has no TYPE")
    if nuclear not in _CENTERS:
        raise InputError(f"{place} has NUCLEAR {nuclear!r}, not LEFT, RIGHT or ALL")
    return Node(tuple(children), nuclearity_of(_CENTERS[nuclear], len(children)), relation)
