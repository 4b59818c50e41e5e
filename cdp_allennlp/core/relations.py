"""The relation inventories of the treebanks, and their coarse classes."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace

from cdp_allennlp.core.tree import Document


@dataclass(frozen=True)
class Scheme:
    name: str
    classes: Mapping[str, str]
    """The coarse class of each normalised label."""
    normalise: Callable[[str], str]

    def knows(self, relation: str) -> bool:
        return self.normalise(relation) in self.classes

    def coarse(self, relation: str) -> str:
        """A label that the scheme does not know is a class of its own."""
        return self.classes.get(self.normalise(relation), relation)

    def coarsen(self, document: Document) -> Document:
        return document.with_nodes(
            replace(node, relation=self.coarse(node.relation)) for node in document.nodes
        )


def _classes(members: Mapping[str, str]) -> dict[str, str]:
    return {label: name for name, labels in members.items() for label in [name, *labels.split()]}


def _normalise_gum(relation: str) -> str:
    relation = relation.lower()
    return relation if relation == "same-unit" else relation.split("-")[0]


def _normalise_rst_dt(relation: str) -> str:
    relation = re.sub(r"(-[esn])+$", "", relation.lower())
    return re.sub(r"^(elaboration|temporal)-.*", r"\1", relation)


def _normalise_cdtb(relation: str) -> str:
    return relation.removesuffix("关系")


_GUM_CLASSES = (
    "adversative attribution causal context contingency elaboration evaluation explanation "
    "joint mode organization purpose restatement topic same-unit"
)
GUM = Scheme("GUM/GCDT", {name: name for name in _GUM_CLASSES.split()}, _normalise_gum)

CDTB = Scheme(
    "CDTB",
    _classes(
        {
            "因果类": "因果 推断 假设 目的 条件 背景",
            "并列类": "并列 顺承 递进 选择 对比",
            "转折类": "转折 让步",
            "解说类": "解说 总分 例证 评价",
        }
    ),
    _normalise_cdtb,
)

RST_DT = Scheme(
    "RST-DT",
    _classes(
        {
            "attribution": "attribution-negative",
            "background": "circumstance",
            "cause": "result cause-result consequence",
            "comparison": "preference analogy proportion",
            "condition": "hypothetical contingency otherwise",
            "contrast": "concession antithesis",
            "elaboration": "example definition",
            "enablement": "purpose",
            "evaluation": "interpretation conclusion comment",
            "explanation": "evidence explanation-argumentative reason",
            "joint": "list disjunction",
            "manner-means": "manner means",
            "same-unit": "",
            "summary": "restatement",
            "temporal": "sequence inverted-sequence",
            "textual-organization": "textualorganization",
            "topic-change": "topic-shift topic-drift",
            "topic-comment": "problem-solution question-answer statement-response "
            "comment-topic rhetorical-question",
        }
    ),
    _normalise_rst_dt,
)


def detect_scheme(relations: Iterable[str]) -> Scheme:
    """The scheme that knows most of these labels. One label is not enough to tell: `purpose`
    is a class of GUM, and a member of `enablement` in RST-DT."""
    distinct = set(relations)
    return max((GUM, CDTB, RST_DT), key=lambda scheme: sum(map(scheme.knows, distinct)))


def scheme_of(documents: Iterable[Document]) -> Scheme:
    return detect_scheme(node.relation for document in documents for node in document.nodes)
