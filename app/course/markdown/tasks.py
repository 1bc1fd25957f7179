"""`- [x] item`: a ticked box in a plain list, and an option in a quiz."""

import re
from collections.abc import Sequence

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from app.course.markdown.attributes import split_attributes

_BOX = re.compile(r"\[([ xXｘＸ\u3000\xa0]?)\](?:\s+|(?![(\[:]))")


def tasks(md: MarkdownIt) -> None:
    md.core.ruler.before("inline", "tasks", _tasks)
    md.add_render_rule("list_item_open", _item)


def _tasks(state: StateCore) -> None:
    for index, token in enumerate(state.tokens):
        if token.type != "list_item_open" or state.tokens[index + 1].type != "paragraph_open":
            continue
        text = state.tokens[index + 2]
        if box := _BOX.match(text.content):
            text.content, attributes = split_attributes(text.content[box.end() :])
            token.meta = {"ticked": bool(box[1].strip()), "attributes": attributes}


def _item(renderer: object, tokens: Sequence[Token], index: int, *_: object) -> str:
    meta = tokens[index].meta
    if "ticked" not in meta:
        return "<li>"
    return f'<li class="task"><span>{"☑" if meta["ticked"] else "☐"}</span> '
