"""rs3 and rs4, the XML of RSTTool and rstWeb. Signals and secondary edges are ignored."""

import logging
import re
from collections import defaultdict
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from cdp_allennlp.core.errors import InputError
from cdp_allennlp.core.text import Span
from cdp_allennlp.core.tree import Document
from cdp_allennlp.formats.assembly import Assembly, Unit
from cdp_allennlp.formats.xml_text import with_exact_text

logger = logging.getLogger(__name__)

UNATTACHED = "unattached"
TEXT_INSTRUCTION = "cdp-text"

_EXACT_TEXT = re.compile(rf"<\?{TEXT_INSTRUCTION} ([^>]*)\?>\s*\Z")
_BARE_AMPERSAND = re.compile(
    r"(<!\[CDATA\[(?:.*?\]\]>|.*))|&(?!(?:amp|lt|gt|quot|apos|#\d+|#x[0-9a-fA-F]+);)", re.DOTALL
)


def read_rs3(source: str, id: str | None = None) -> Document:
    root = _parse_xml(source)
    elements = [element for element in root.iter() if element.tag in ("segment", "group")]
    segments = [element for element in elements if element.tag == "segment"]
    relation_types = defaultdict(set)
    for relation in root.iter("rel"):
        relation_types[relation.get("name", "")].add(relation.get("type"))

    children = _children(elements)
    top_down = list(children[None])
    for element in top_down:
        top_down.extend(children[element])
    if stranded := set(elements) - set(top_down):
        first = next(element for element in elements if element in stranded)
        raise InputError(f"{_name(first)} has no path to a root: its parents form a cycle")

    assembly = Assembly()
    leaves = {segment: (index, index + 1) for index, segment in enumerate(segments)}
    spans: dict[Element, Span] = {}
    for element in reversed(top_down):
        units = [(spans[c], c.get("relname", "")) for c in children[element] if c in spans]
        if not units and element not in leaves:
            continue  # an empty group, which editors leave behind
        nuclei = [unit for unit in units if _is_nucleus(unit, units, element, relation_types)]
        try:
            if not nuclei and element not in leaves:
                raise InputError("it has no nucleus")
            if any(not relation for _, relation in units):
                raise InputError("one of its children has no relname")
            nucleus = leaves.get(element) or assembly.join(nuclei)
            spans[element] = assembly.attach(nucleus, [u for u in units if u not in nuclei])
        except InputError as error:
            raise InputError(f"{_name(element)}: {error}") from None

    roots = [(spans[element], UNATTACHED) for element in children[None] if element in spans]
    if 1 < len(roots) < len(segments):  # EDUs alone are a segmented text
        logger.warning("%s: %d separate trees were joined as %r", id, len(roots), UNATTACHED)
        assembly.join(roots)
    document = assembly.document(["".join(segment.itertext()).strip() for segment in segments], id)
    exact = _EXACT_TEXT.search(source, max(source.rfind(f"<?{TEXT_INSTRUCTION} "), 0))
    return with_exact_text(document, exact[1]) if exact else document


def _parse_xml(source: str) -> Element:
    try:
        root = ElementTree.fromstring(
            _BARE_AMPERSAND.sub(lambda x: x[1] or "&amp;", source).lstrip()
        )
    except ParseError as error:
        skipped = source[: len(source) - len(source.lstrip())].count("\n")
        cause = str(error).rsplit(": line ", 1)[0]
        raise InputError(f"line {error.position[0] + skipped}: ill-formed XML: {cause}") from None
    except DefusedXmlException:
        raise InputError("the XML declares entities, which rs3 does not use") from None
    if root.tag != "rst":
        raise InputError(f"not rs3: the root element is <{root.tag}>, not <rst>")
    return root


def _children(elements: list[Element]) -> dict[Element | None, list[Element]]:
    by_id = defaultdict(list)
    for element in elements:
        by_id[element.get("id")].append(element)
    children: dict[Element | None, list[Element]] = defaultdict(list)
    for element in elements:
        parent = element.get("parent")
        if parent and len(by_id[parent]) != 1:
            count = len(by_id[parent]) or "no"
            raise InputError(
                f"{_name(element)} has parent {parent}, and {count} elements have that id"
            )
        children[by_id[parent][0] if parent else None].append(element)
    return children


def _is_nucleus(
    unit: Unit, siblings: list[Unit], parent: Element, types: dict[str, set[str | None]]
) -> bool:
    relation = unit[1]
    if parent.tag == "segment":
        return False
    if parent.get("type") != "multinuc":
        return relation == "span"
    if types[relation] - {None} in ({"multinuc"}, {"rst"}):
        return "multinuc" in types[relation]
    # Undeclared, or declared as both kinds: nuclei are those that share their relation.
    return len(siblings) == 1 or sum(other == relation for _, other in siblings) > 1


def _name(element: Element) -> str:
    return f"{element.tag} {element.get('id')}"
