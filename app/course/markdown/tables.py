"""Tables that lose no text, aligned by class: the content security policy forbids `style`."""

import re
from collections.abc import Sequence
from itertools import groupby

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_block.table import escapedSplit, getLine, table
from markdown_it.token import Token

# Numbers line up on the right in every language. Left is taken to mean where the text starts.
_CLASSES = {
    "text-align:center": ' class="align-center"',
    "text-align:right": ' class="align-right"',
}
_KEEPS_ITS_BARS = re.compile(r"(?<!`)(`++).+?(?<!`)\1(?!`)|\[\[[^\[\]]*\]\]")


def tables(md: MarkdownIt) -> None:
    md.block.ruler.at("table", _table, {"alt": ["paragraph", "reference"]})
    md.enable("table")
    md.add_render_rule("th_open", _cell)
    md.add_render_rule("td_open", _cell)


def cells_of(row: str) -> list[str]:
    """A bar inside code or a wiki link parts no cells."""
    return _split(_KEEPS_ITS_BARS.sub(lambda kept: re.sub(r"(?<!\\)\|", r"\\|", kept[0]), row))


def _split(row: str) -> list[str]:
    return escapedSplit(re.sub(r"^\||(?<!\\)\|$", "", row.strip()))


def _table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """The parser's own rule drops whatever a row has beyond the header's width."""
    first = len(state.tokens)
    if not table(state, start, end, silent):
        return False
    texts = (token for token in state.tokens[first:] if token.type == "inline")
    for line, row in groupby(texts, lambda token: token.map[0] if token.map else start):
        cells, written = list(row), getLine(state, line)
        if len(_split(written)) > len(cells):
            parts = cells_of(written)
            for index, cell in enumerate(cells):
                own = parts[index:] if cell is cells[-1] else parts[index : index + 1]
                cell.content = "|".join(filter(str.strip, own)).strip()
    return True


def _cell(renderer: object, tokens: Sequence[Token], index: int, *_: object) -> str:
    cell, text, closing = tokens[index : index + 3]
    if not text.content:
        cell.tag = closing.tag = "td"  # an empty header names nothing to a screen reader
    return f"<{cell.tag}{_CLASSES.get(str(cell.attrs.get('style')), '')}>"
