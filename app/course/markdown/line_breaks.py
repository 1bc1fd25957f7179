"""A line that wraps in Japanese or Chinese text adds no space."""

import re
from collections.abc import Iterable, Sequence

from markdown_it import MarkdownIt
from markdown_it.token import Token

_WIDE = re.compile("[\u2e80-\u312f\u31f0-\u9fff\uf900-\ufaff\uff00-\uff9f\U00020000-\U0003ffff]")
_FULL_WIDTH_STOPS = "、。，．！？：；「」『』（）"


def line_breaks(md: MarkdownIt) -> None:
    md.add_render_rule("softbreak", _soft_break)


def _soft_break(renderer: object, tokens: Sequence[Token], index: int, *_: object) -> str:
    before = _text(reversed(tokens[max(index - 4, 0) : index]))[-1]
    after = _text(tokens[index + 1 : index + 5])[0]
    joined = _WIDE.match(before) and _WIDE.match(after)
    return "" if joined or before in _FULL_WIDTH_STOPS or after in _FULL_WIDTH_STOPS else "\n"


def _text(tokens: Iterable[Token]) -> str:
    return next((token.content for token in tokens if token.content), " ")
