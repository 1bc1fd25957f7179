"""Obsidian's `[[page#heading|words]]` and `![[picture.png|300]]`, which name a file anywhere."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from app.course.files.inventory import IMAGES

_LINK = re.compile(r"(!?)\[\[([^\[\]|#\n]*+)(?:#([^\[\]|\n]*+))?(?:\|([^\[\]\n]*+))?\]\](?![(\[])")
_SIZE = re.compile(r"(\d+)(?:x\d+)?")


def wiki_links(md: MarkdownIt) -> None:
    md.inline.ruler.before("link", "wiki_link", _wiki_link)


def _wiki_link(state: StateInline, silent: bool) -> bool:
    found = _LINK.match(state.src, state.pos, state.posMax)
    if silent or not found or state.linkLevel:
        return False
    embeds, name, heading, words = (part.strip() for part in found.groups(""))
    address = state.env["wiki_address"](name, heading)
    if embeds and name.lower().endswith(IMAGES):
        size = _SIZE.fullmatch(words)
        image = state.push("image", "img", 0)
        image.attrs = {"src": address or name, "alt": ""} | ({"width": size[1]} if size else {})
        image.children = [Token("text", "", 0, content="" if size else words)]
    elif address:
        state.push("link_open", "a", 1).attrs = {"href": address}
        shown = (name, "" if heading.startswith("^") else heading)
        state.push("text", "", 0).content = words or " › ".join(filter(None, shown)) or heading
        state.push("link_close", "a", -1)
    else:
        return False  # [[1, 2]] is an array
    state.pos = found.end()
    return True
