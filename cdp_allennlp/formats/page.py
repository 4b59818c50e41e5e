"""Trees as one web page that needs no network."""

from collections.abc import Collection, Sequence
from html import escape
from pathlib import Path

import regex

from cdp_allennlp.core.breaks import LINE_ENDS
from cdp_allennlp.core.display import DOUBTFUL, printable
from cdp_allennlp.core.text import Span
from cdp_allennlp.core.tree import Document
from cdp_allennlp.formats.failure import Failure

_ASSETS = Path(__file__).parent / "assets"
_LINE_END = regex.compile(f"\r\n|[{LINE_ENDS}]")
_GIST = 24
_CONTROLS = '<button data-open="2">Fold</button><button data-open="Infinity">Unfold</button>'


def page_start(title: str = "Discourse trees") -> str:
    return f"""<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="icon" href="data:,">
<style>
{(_ASSETS / "page.css").read_text("utf-8")}</style>
<h1>{title}</h1>
<p class="key"><span class="role N">&nbsp;N&nbsp;</span> nucleus &ensp;
<span class="role">&nbsp;S&nbsp;</span> satellite &ensp;
<span class="doubtful">? confidence below {DOUBTFUL}</span> &ensp; Click a relation to fold it.</p>
"""


def page_end() -> str:
    return f"<script>\n{(_ASSETS / 'page.js').read_text('utf-8')}</script>\n</html>\n"


def page_section(item: Document | Failure) -> str:
    """The text beside its tree."""
    if isinstance(item, Failure):
        return section(item.id, f'<p class="error">{_shown(str(item))}</p>', controls=False)
    keys = range(len(item.edus) + 1)
    pieces, done = [], 0
    for n, edu in enumerate(item.edus):
        pieces.append(_shown(item.text[done : edu.start]))
        pieces.append(f"<span {_linked((n, n + 1), keys)}>{_shown(edu.text)}</span>")
        done = edu.end
    text = f'<div class="text" lang="zh">{"".join(pieces) or "(no text)"}</div>'
    return section(item.id, f'<div class="panes">{text}\n{tree_pane(item, keys)}</div>')


def section(id: object, body: str, controls: bool = True) -> str:
    heading = "" if id is None else f"<h2>{_shown(str(id))}</h2>"
    return f"<section><header>{heading}{_CONTROLS * controls}</header>\n{body}</section>\n"


def tree_pane(document: Document, keys: Sequence[int], marked: Collection[Span] = ()) -> str:
    """`keys` has a rising number for each edge of an EDU. Rows light up with those, in any pane
    of the section, whose keys they cover."""
    nodes, depths, heads = {x.edus: x for x in document.nodes}, document.depths(), document.heads()
    roles = {c: r for x in document.nodes for c, r in zip(x.children, x.nuclearity, strict=True)}
    rows = []
    for span in sorted(heads, key=lambda span: (span[0], -span[1])):
        classes, gist = "row" + " differs" * (span in marked), document.edus[heads[span]].text
        cells = f'<span class="role {roles[span]}">{roles[span]}</span>' if span in roles else ""
        if node := nodes.get(span):
            cells += f'<button aria-expanded="true">{_shown(node.relation)}</button>'
            if node.confidence is not None:
                classes += " doubtful" * (node.confidence < DOUBTFUL)
                cells += f"<small>{node.confidence:.2f}</small>"
            gist = _shown(gist[:_GIST]) + "…" * (len(gist) > _GIST)
            cells += f'<bdi class="gist">{span[0] + 1}–{span[1]} {gist}</bdi>'
        else:
            cells += f"<small>{span[1]}</small><bdi>{_shown(gist)}</bdi>"
        rows.append(
            f'<div class="{classes}" style="--depth:{depths.get(span, 0)}" '
            f"{_linked(span, keys)}>{cells}</div>\n"
        )
    return f'<div class="tree" lang="zh">{"".join(rows)}</div>'


def _linked(span: Span, keys: Sequence[int]) -> str:
    return f'data-from="{keys[span[0]]}" data-to="{keys[span[1]]}"'


def _shown(text: str) -> str:
    return "\n".join(escape(printable(line.replace("\t", " "))) for line in _LINE_END.split(text))
