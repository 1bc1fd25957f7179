"""Directions meant for Jekyll, `{% raw %}` or `{:.centred}`, are neither run nor shown."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

from app.course.markdown.masking import HIDDEN, as_comment

SITE_TAG = re.compile(r"\{%(?:[^%{]|%(?!\})|\{(?!%)){0,500}+%\}|\{:[^{}\n]{0,500}\}")
_IMAGE_ATTRIBUTES = re.compile(r"\{ *(?:[#.][A-Za-z]|[\w-]+ *=)[^{}\n]{0,500}\}")

_SITE_BLOCK = re.compile(
    HIDDEN
    + r"|(?<!`)(?:\{%-? *comment *-?%\}|\{::comment\})(?P<comment>(?s:.*?))"
    + r"(?:(?P<end>\{%-? *endcomment *-?%\}|\{:/(?:comment)?\})|\Z)"
    + r"|^(?P<indent> *+)\{%-? *(?:highlight +(?P<lexer>[\w+#]++)[^%\n]*|endhighlight *-?)%\}"
    + r"|(?P<contents>^ *+(?:[-*+]|1\.) .*+\n *\{: *toc *\})",
    re.MULTILINE,
)


def with_site_blocks_as_markdown(text: str) -> str:
    """Jekyll's comments, code and place for the contents. Every line keeps its number."""
    return _SITE_BLOCK.sub(_as_markdown, text) if "{%" in text or "{:" in text else text


def _as_markdown(block: re.Match[str]) -> str:
    if block["comment"] is not None:
        return as_comment(block["comment"], closed=bool(block["end"]))
    if block["indent"] is not None:
        return f"{block['indent']}~~~~{block['lexer'] or ''}"
    return "\n" if block["contents"] else block[0]


def site_tags(md: MarkdownIt) -> None:
    md.inline.ruler.push("site_tag", _site_tag)


def _site_tag(state: StateInline, silent: bool) -> bool:
    tag = SITE_TAG.match(state.src, state.pos, state.posMax)
    if not state.pending and state.tokens and state.tokens[-1].type in ("image", "link_close"):
        tag = tag or _IMAGE_ATTRIBUTES.match(state.src, state.pos, state.posMax)
    if tag:
        state.pos = tag.end()
    return bool(tag)
