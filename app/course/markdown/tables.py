"""Column alignment as classes, because the content security policy forbids `style`."""

from collections.abc import Sequence

from markdown_it import MarkdownIt
from markdown_it.token import Token

# Numbers line up on the right in every language. Left is taken to mean where the text starts.
_CLASSES = {
    "text-align:center": ' class="align-center"',
    "text-align:right": ' class="align-right"',
}


def tables(md: MarkdownIt) -> None:
    md.enable("table")
    md.add_render_rule("th_open", _cell)
    md.add_render_rule("td_open", _cell)


def _cell(renderer: object, tokens: Sequence[Token], index: int, *_: object) -> str:
    cell, text, closing = tokens[index : index + 3]
    if not text.content:
        cell.tag = closing.tag = "td"  # an empty header names nothing to a screen reader
    return f"<{cell.tag}{_CLASSES.get(str(cell.attrs.get('style')), '')}>"
