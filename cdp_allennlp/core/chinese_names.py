"""Chinese names for the relations of GUM and GCDT. They are this project's own translations."""

from dataclasses import replace

from cdp_allennlp.core.tree import Document

NAMES = {
    "adversative": "转折",
    "adversative-antithesis": "对立",
    "adversative-concession": "让步",
    "adversative-contrast": "对比",
    "attribution": "引述",
    "attribution-negative": "否定引述",
    "attribution-positive": "肯定引述",
    "causal": "因果",
    "causal-cause": "原因",
    "causal-result": "结果",
    "context": "语境",
    "context-background": "背景",
    "context-circumstance": "环境",
    "contingency": "假设",
    "contingency-condition": "条件",
    "elaboration": "详述",
    "elaboration-additional": "补充详述",
    "elaboration-attribute": "属性详述",
    "evaluation": "评价",
    "evaluation-comment": "评论",
    "explanation": "解释",
    "explanation-evidence": "证据",
    "explanation-justify": "理据",
    "explanation-motivation": "动机",
    "joint": "联合",
    "joint-disjunction": "选择",
    "joint-list": "并列",
    "joint-other": "其他联合",
    "joint-sequence": "顺承",
    "mode": "方式",
    "mode-manner": "情态",
    "mode-means": "手段",
    "organization": "组织",
    "organization-heading": "标题",
    "organization-phatic": "寒暄",
    "organization-preparation": "铺垫",
    "purpose": "目的",
    "purpose-attribute": "用途",
    "purpose-goal": "目标",
    "restatement": "重述",
    "restatement-partial": "部分重述",
    "restatement-repetition": "重复",
    "same-unit": "同一单元",
    "topic": "话题",
    "topic-question": "问答",
    "topic-solutionhood": "解决",
}


def with_chinese_names(document: Document) -> Document:
    return document.with_nodes(
        replace(node, relation=NAMES.get(node.relation, node.relation)) for node in document.nodes
    )
