"""`{#id name=value}` after a heading, a fence's name, a quiz's label or an option."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore

_ONE = r"""[#.][^\s{}]++|[\w-]++ ?= ?(?:"[^"]*+"|“[^”]*+”|'[^']*+'|[^\s{}]++)"""
_BRACES = re.compile(rf"\{{:? *((?:(?:{_ONE}) *)++)\}}\s*\Z")


def split_attributes(text: str) -> tuple[str, dict[str, str]]:
    braces = _BRACES.search(text) if "}" in text else None
    if not braces:
        return text, {}
    attributes = {}
    for written in re.findall(_ONE, braces[1]):
        if written.startswith("#"):
            attributes["id"] = written[1:]
        elif not written.startswith("."):
            name, _, value = written.partition("=")
            attributes[name.strip()] = value.strip(" \"'“”")
    return text[: braces.start()].rstrip(), attributes


def heading_attributes(md: MarkdownIt) -> None:
    md.core.ruler.before("inline", "heading_attributes", _headings)


def _headings(state: StateCore) -> None:
    for index, token in enumerate(state.tokens):
        if token.type == "heading_open":
            text = state.tokens[index + 1]
            text.content, token.meta = split_attributes(text.content)
