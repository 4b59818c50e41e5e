"""A page of gold trees beside predicted ones."""

from collections.abc import Iterable

from cdp_allennlp.core.parseval import Parseval, edges
from cdp_allennlp.core.tree import Document
from cdp_allennlp.formats.page import page_end, page_start, section, tree_pane


def comparison_page(parseval: Parseval, pairs: Iterable[tuple[Document, Document | None]]) -> str:
    """The trees are shown as the metric sees them."""
    parts = [
        page_start("Gold and predicted trees"),
        '<p class="key"><span class="differs">≠ has no match in the other tree</span>, by '
        f"{parseval.describe()}.</p>\n",
    ]
    for gold, predicted in pairs:
        trees = parseval.as_scored(gold), parseval.as_scored(predicted or Document(""))
        panes = [
            tree_pane(one, edges(one), parseval.unmatched(one, other))
            for one, other in (trees, trees[::-1])
        ]
        body = f'<div class="panes even"><h3>Gold</h3><h3>Predicted</h3>{"".join(panes)}</div>'
        parts.append(section(gold.id, body))
    return "".join([*parts, page_end()])
