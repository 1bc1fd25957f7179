"""Directions meant for Jekyll, `{% raw %}` or `{:.centred}`, are neither run nor shown."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

from app.course.markdown.masking import HIDDEN
from app.course.markdown.site_content import content_of

SITE_TAG = re.compile(r"\{%(?:[^%{]|%(?!\})|\{(?!%)){0,500}+%\}|\{:[^{}\n]{0,500}\}")
_IMAGE_ATTRIBUTES = re.compile(r"\{ *(?:[#.][A-Za-z]|[\w-]+ *=)[^{}\n]{0,500}\}")

_SITE_BLOCK = re.compile(
    HIDDEN
    + r"|(?<!`)\{%-? *comment *-?%\}(?P<comment>(?s:.*?))(?:(?P<end>\{%-? *endcomment *-?%\})|\Z)"
    + r"|^(?P<indent> *+)\{%-? *(?:highlight +(?P<lexer>[\w+#]++)[^%\n]*|endhighlight *-?)%\}"
    + r"|(?<!`)(?P<tag>\{%(?:[^%{]|%(?!\})|\{(?!%)){0,5000}+%\})"
    + r"|(?P<private>^%% *\n(?:(?!```|\$\$).*\n)*?%% *$|(?<!\S)%%[^%\n`]+%%(?!\S))"
    + r"|(?P<contents>^ *+(?:[-*+]|1\.) .*+\n *\{: *toc *\})",
    re.MULTILINE,
)


def with_site_blocks_as_markdown(text: str) -> str:
    """Jekyll's comments, code and contents, and Obsidian's `%%`. Every line keeps its number."""
    mentioned = any(sign in text for sign in ("{%", "{:", "%%"))
    return _SITE_BLOCK.sub(_as_markdown, text) if mentioned else text


def _as_markdown(block: re.Match[str]) -> str:
    if block["comment"] is not None:
        return "<!--" + "\n" * block["comment"].count("\n") + ("-->" if block["end"] else "")
    if block["tag"]:
        return content_of(block["tag"])
    if block["private"]:
        return "<!--" + "\n" * block["private"].count("\n") + "-->"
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
