"""An address written out in the text is a link."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

_SCHEME = re.compile(r"(?<![A-Za-z])https?$")
# ASCII only, because Japanese text resumes with no space.
_REST = re.compile(r"://(?:[\w.~:/?#@!&+,;=%-]|\([\w.,%-]*\))*(?:[\w/=]|\([\w.,%-]*\))", re.ASCII)


def bare_links(md: MarkdownIt) -> None:
    md.inline.ruler.push("bare_link", _bare_link)


def _bare_link(state: StateInline, silent: bool) -> bool:
    scheme = _SCHEME.search(state.src, max(state.pos - 5, 0), state.pos)
    if silent or not scheme or state.linkLevel:
        return False
    if not (rest := _REST.match(state.src, state.pos, state.posMax)):
        return False
    address = scheme[0] + rest[0]
    state.pending = state.pending.removesuffix(scheme[0])
    state.push("link_open", "a", 1).attrs = {"href": address}
    state.push("text", "", 0).content = address
    state.push("link_close", "a", -1)
    state.pos = rest.end()
    return True
