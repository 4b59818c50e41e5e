"""A Chinese discourse parser: raw text to RST trees.

parser = cdp_allennlp.load("zh")
document = parser.parse("天下雨了，比赛取消，观众回家。")
"""

from cdp_allennlp.core.errors import CdpError, InputError, ModelError
from cdp_allennlp.core.extracts import Chunk
from cdp_allennlp.core.parser import Parser, Request
from cdp_allennlp.core.tree import Document, Edu, Node
from cdp_allennlp.loading import load

__all__ = [
    "CdpError",
    "Chunk",
    "Document",
    "Edu",
    "InputError",
    "ModelError",
    "Node",
    "Parser",
    "Request",
    "load",
]
