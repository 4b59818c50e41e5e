"""A forgiving scanner for XML that is not well-formed, as CDTB's release is not.

It accepts a bare `&` anywhere, and `<` and quotes inside attribute values.
"""

import re
import sys
from collections.abc import Iterator
from typing import NamedTuple

_NAME = r"[A-Za-z_][\w.:-]*"
# A value ends at the first matching quote that another attribute or the tag's end follows.
_ATTRIBUTE = re.compile(
    rf"""\s*({_NAME})\s*=\s*(["'])(.*?)\2(?=\s*{_NAME}\s*=\s*["']|\s*/?>)""", re.DOTALL
)
_TAG_START = re.compile(
    rf"<!--.*?-->|<\?.*?\?>|<!\[CDATA\[(?P<data>.*?)\]\]>|<!DOCTYPE[^>]*>|<(?P<end>/?)(?P<name>{_NAME})",
    re.DOTALL,
)
_TAG_END = re.compile(r"\s*(/?)>")
_ENTITY = re.compile(r"&(?:(amp|lt|gt|quot|apos)|#(\d{1,7})|#x([0-9a-fA-F]{1,6}));")
_NAMED = {"amp": "&", "lt": "<", "gt": ">", "quot": '"', "apos": "'"}


class Start(NamedTuple):
    name: str
    attributes: dict[str, str]


class End(NamedTuple):
    name: str


def scan(source: str) -> Iterator[Start | End | str]:
    """Tags, and the text between them. An empty-element tag gives a start and an end."""
    done = position = 0
    while tag := _TAG_START.search(source, position):
        position = tag.end()
        attributes = {}
        end = None
        if tag["name"]:
            while attribute := _ATTRIBUTE.match(source, position):
                attributes[attribute[1]] = unescape(attribute[3])
                position = attribute.end()
            if not (end := _TAG_END.match(source, position)):
                position = tag.end()
                continue  # a `<` in the text
            position = end.end()
        yield unescape(source[done : tag.start()]) + (tag["data"] or "")
        done = position
        if end and not tag["end"]:
            yield Start(tag["name"], attributes)
        if end and (tag["end"] or end[1]):
            yield End(tag["name"])
    yield unescape(source[done:])


def unescape(text: str) -> str:
    def character(entity: re.Match[str]) -> str:
        if entity[1]:
            return _NAMED[entity[1]]
        code = int(entity[2]) if entity[2] else int(entity[3], 16)
        return chr(code) if code <= sys.maxunicode else entity[0]

    return _ENTITY.sub(character, text)
