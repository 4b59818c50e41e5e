"""The RST diagram of Mann and Thompson, as SVG. It is here so that a `Document` can draw itself."""

from html import escape
from typing import TYPE_CHECKING

from cdp_allennlp.core.display import DOUBTFUL, printable, wrap
from cdp_allennlp.core.text import Span

if TYPE_CHECKING:
    from cdp_allennlp.core.tree import Document, Node

_COLUMN, _LEVEL, _LINE, _MARGIN = 150, 56, 19, 12  # pixels
_TEXT_COLUMNS = 18
_INK, _BLUE, _AMBER = "#222", "#2f6fb3", "#b45309"


def draw_svg(document: "Document") -> str:
    """A line marks each span. An arc leads from a satellite to its nucleus."""
    depths = document.depths()
    centres = {(n, n + 1): _MARGIN + (n + 0.5) * _COLUMN for n in range(len(document.edus))}
    for node in reversed(document.nodes):
        nuclei = [centres[child] for child in node.nuclei]
        centres[node.edus] = (nuclei[0] + nuclei[-1]) / 2
    levels = {span: _MARGIN + depths.get(span, 0) * _LEVEL for span in centres}
    shapes = [shape for node in document.nodes for shape in _links(node, centres, levels)]
    height = 2 * _MARGIN
    for (start, end), y in levels.items():
        left, x = _MARGIN + start * _COLUMN + 5, centres[start, end]
        shapes.append(_path(f"M{left} {y}h{(end - start) * _COLUMN - 10}", _INK))
        shapes.append(_text(x, y + 13, f"{start + 1}" + f"–{end}" * (end > start + 1), 11, "#666"))
        if end == start + 1:
            lines = wrap(printable(document.edus[start].text), _TEXT_COLUMNS)
            shapes += [_text(x, y + 32 + n * _LINE, row, 14, _INK) for n, row in enumerate(lines)]
            height = max(height, y + 28 + len(lines) * _LINE)
    width = 2 * _MARGIN + len(document.edus) * _COLUMN
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        'style="max-width: none" '
        f'viewBox="0 0 {width} {height}" font-family="sans-serif" text-anchor="middle">\n'
        '<rect width="100%" height="100%" fill="#fff"/>\n' + "".join(shapes) + "</svg>\n"
    )


def _links(node: "Node", centres: dict[Span, float], levels: dict[Span, int]) -> list[str]:
    x, top, y = centres[node.edus], levels[node.edus] + 17, levels[node.children[0]]
    doubtful = node.confidence is not None and node.confidence < DOUBTFUL
    colour, label = _AMBER if doubtful else _BLUE, printable(node.relation) + " ?" * doubtful
    lone = len(node.nuclei) == 1
    shapes = [_path(f"M{x} {top}L{centres[n]} {y}", _INK if lone else colour) for n in node.nuclei]
    labels = [] if lone else [_text(x, y - 8, label, 12, colour)]
    for child in node.satellites:
        start = centres[child]
        side = 1 if start > x else -1
        end = x + 6 * side
        arc = f"M{start} {y}C{start} {y - 24} {end + 14 * side} {y - 24} {end} {y - 2}"
        shapes.append(_path(f"{arc}m{2 * side} -9L{end} {y - 2}l{9 * side} -4", colour))
        labels.append(_text((start + x) / 2 + 4 * side, y - 24, label, 12, colour))
    return shapes + labels


def _path(steps: str, colour: str) -> str:
    return f'<path d="{steps}" fill="none" stroke="{colour}" stroke-width="1.3"/>\n'


def _text(x: float, y: float, text: str, size: int, colour: str) -> str:
    return f'<text x="{x}" y="{y}" font-size="{size}" fill="{colour}">{escape(text)}</text>\n'
