"""Raw HTML as Jekyll reads it: indented at will, and holding markdown where it says so."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_block.table import getLine

_TAG = re.compile(r"</?[a-z][a-z0-9]*[\s/>]", re.IGNORECASE)
_HOLDS_MARKDOWN = re.compile(r"""<\w++(?=[^<>]*\smarkdown=["']?(?:1|block))[^<>]*>\s*""")


def raw_html(md: MarkdownIt) -> None:
    md.block.ruler.before("code", "raw_html", _raw_html)


def _raw_html(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    written, line = getLine(state, start), start + 1
    if state.is_code_block(start):
        if not (state.tokens and state.tokens[-1].type == "html_block" and _TAG.match(written)):
            return False
        while line < end and not state.isEmpty(line) and state.sCount[line] >= state.blkIndent:
            line += 1
    elif not _HOLDS_MARKDOWN.fullmatch(written):
        return False
    token = state.push("html_block", "", 0)
    token.content, token.map = state.getLines(start, line, state.blkIndent, True), [start, line]
    state.line = line
    return True
