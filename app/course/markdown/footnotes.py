"""Footnotes, with ids that stay distinct when two languages share a page."""

from collections.abc import Sequence

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markdown_it.utils import EnvType
from mdit_py_plugins.footnote import footnote_plugin


def footnotes(md: MarkdownIt) -> None:
    footnote_plugin(md, inline=False)
    md.add_render_rule("footnote_anchor_name", _name)
    md.add_render_rule("footnote_block_open", lambda *_: '<ol class="footnotes">')
    md.add_render_rule("footnote_block_close", lambda *_: "</ol>")


def _name(_: object, tokens: Sequence[Token], index: int, options: object, env: EnvType) -> str:
    return f"-{env['language']}-{tokens[index].meta['id'] + 1}"
