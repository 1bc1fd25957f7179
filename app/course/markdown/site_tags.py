"""Directions meant for another site builder, `{% raw %}` or `{:.centred}`, are not shown."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

SITE_TAG = re.compile(r"\{%[^%\n]{0,500}%\}|\{:[^{}\n]{0,500}\}")


def site_tags(md: MarkdownIt) -> None:
    md.inline.ruler.push("site_tag", _site_tag)


def _site_tag(state: StateInline, silent: bool) -> bool:
    tag = SITE_TAG.match(state.src, state.pos, state.posMax)
    if tag:
        state.pos = tag.end()
    return bool(tag)
