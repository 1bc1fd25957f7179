"""Headings that CommonMark takes for text: `##見出し`, or `<h2>…</h2>` on a line of its own."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_block.table import getLine

# #tag is a hashtag, and ##ing a word piece.
_UNSPACED = re.compile(r"(#{1,6}(?=\u3000)|#{2,6}(?![#a-z\s]))(.*\w.*)")
_RAW = re.compile(
    r"(?:<center>\s*)?<h([1-6])\b([^<>]*)>((?:(?!</?h\d).)*+)</h\1>\s*(?:</center>\s*)?", re.I
)
_ID = re.compile(r"""\sid=["']?([^\s"']+)""")


def loose_headings(md: MarkdownIt) -> None:
    md.block.ruler.before("html_block", "loose_heading", _heading, {"alt": ["paragraph"]})


def _heading(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    written = getLine(state, line)
    if state.is_code_block(line):
        return False
    if unspaced := _UNSPACED.match(written):
        level, text = len(unspaced[1]), unspaced[2].rstrip("# ")
    elif raw := _RAW.fullmatch(written):
        given = _ID.search(raw[2])
        level, text = int(raw[1]), raw[3] + (f" {{#{given[1]}}}" if given else "")
    else:
        return False
    if not silent:
        state.line = line + 1
        state.push("heading_open", f"h{level}", 1).map = [line, state.line]
        inline = state.push("inline", "", 0)
        inline.content, inline.map, inline.children = text.strip(), [line, state.line], []
        state.push("heading_close", f"h{level}", -1)
    return True
