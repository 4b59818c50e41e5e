"""Trees as a self-contained web page."""

from html import escape

from cdp_allennlp.core.tree import Document
from cdp_allennlp.formats.failure import Failure
from cdp_allennlp.formats.terminal import printable

PAGE_START = """<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Discourse trees</title>
<style>
:root { color-scheme: light dark; font: 16px/1.6 system-ui, sans-serif; }
body { margin: 2rem; }
h2 { font-size: 1.1rem; margin: 2rem 0 .5rem; }
.tree { display: grid; overflow-x: auto; }
.node { display: flex; align-items: center; margin: 3px 0; padding: 0 .5rem; font-size: .8rem;
  white-space: nowrap; border-right: 3px solid #2f6fb3; border-radius: 0 6px 6px 0; }
.node small { margin-left: .4em; opacity: .7; }
.edu { margin: 3px 0; padding: .2rem .6rem; min-width: 18rem; }
.edu small { margin-right: .6em; opacity: .7; }
.N { background: #2f6fb326; }
.S { background: #8881; outline: 1px dashed #888; outline-offset: -1px; }
.error { color: #c33; }
</style>
<h1>Discourse trees</h1>
<p>Each relation joins the boxes to its right:
<span class="edu N">nucleus</span> <span class="edu S">satellite</span></p>
"""
PAGE_END = "</html>\n"


def page_section(item: Document | Failure) -> str:
    heading = "" if item.id is None else f"<h2>{_shown(str(item.id))}</h2>\n"
    if isinstance(item, Failure):
        return f'{heading}<p class="error">{_shown(str(item))}</p>\n'
    # A flat grid, since browsers give up on deeply nested elements.
    roles, depths = {}, {(0, len(item.edus)): 1}
    for node in item.nodes:
        for child, role in zip(node.children, node.nuclearity, strict=True):
            roles[child], depths[child] = role, depths[node.edus] + 1
    boxes = []
    for node in item.nodes:
        start, end = node.edus
        confidence = "" if node.confidence is None else f"<small>{node.confidence:.2f}</small>"
        boxes.append(
            f'<div class="node {roles.get(node.edus, "N")}" style="grid-area: {start + 1} / '
            f'{depths[node.edus]} / {end + 1}">{_shown(node.relation)}{confidence}</div>'
        )
    for number, edu in enumerate(item.edus, 1):
        span = number - 1, number
        boxes.append(
            f'<div class="edu {roles.get(span, "N")}" style="grid-area: {number} / '
            f'{depths.get(span, 1)} / auto / -1"><small>{number}</small>{_shown(edu.text)}</div>'
        )
    levels = max(depths.values()) - 1
    columns = f"repeat({levels}, max-content) 1fr" if levels else "1fr"
    body = "\n".join(boxes) or "(no text)"
    return f'{heading}<div class="tree" style="grid-template-columns: {columns}">\n{body}\n</div>\n'


def _shown(text: str) -> str:
    return escape(printable(text.replace("\t", " ")))
