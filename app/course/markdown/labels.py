"""`> [!KIND] {attributes}` on the first line of a quotation, for callouts and questions."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore

from app.course.markdown.attributes import split_attributes

_LABEL = re.compile(r"\\?\[! ?([A-Za-z][A-Za-z _-]*)\\?\][+-]?[ \t]*(\{[^{}\n]*\})?\s*")


def labels(md: MarkdownIt) -> None:
    md.core.ruler.before("inline", "labels", _labels)


def _labels(state: StateCore) -> None:
    for index, token in enumerate(state.tokens):
        if token.type != "blockquote_open" or state.tokens[index + 1].type != "paragraph_open":
            continue
        opening, text, closing = state.tokens[index + 1 : index + 4]
        if label := _LABEL.match(text.content):
            kind = re.sub("[ _]", "-", label[1].lower())
            token.meta = {"kind": kind, "attributes": split_attributes(label[2] or "")[1]}
            text.content = text.content[label.end() :]
            opening.hidden = closing.hidden = not text.content
