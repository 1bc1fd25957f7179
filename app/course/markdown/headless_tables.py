"""Rows between bars with no rule under the first: a table to Jekyll, often holding a figure."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_block.table import getLine

from app.course.markdown.tables import cells_of

_ROW = re.compile(r"\|(.+)\|\s*")
_RULE = re.compile(r"[-:=+| ]+")


def headless_tables(md: MarkdownIt) -> None:
    md.block.ruler.before("paragraph", "headless_table", _table)


def _table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    rows: list[str] = []
    line = start
    while line < end and (row := _ROW.fullmatch(getLine(state, line))):
        rows.append(row[1])
        line += 1
    # "|a| + |b|" on one line is more likely arithmetic.
    if len(rows) < 2:
        return False
    state.push("table_open", "table", 1).map = [start, line]
    for cells in (cells_of(f"|{row}|") for row in rows if not _RULE.fullmatch(row)):
        state.push("tr_open", "tr", 1)
        for cell in cells:
            state.push("td_open", "td", 1)
            text = state.push("inline", "", 0)
            text.content, text.children = cell.strip(), []
            state.push("td_close", "td", -1)
        state.push("tr_close", "tr", -1)
    state.push("table_close", "table", -1)
    state.line = line
    return True
