"""Link destinations with spaces in them: `(my figure.png)`, `({{ site.url }}/a.png)`."""

import re
from types import SimpleNamespace
from typing import Any

from markdown_it import MarkdownIt, helpers
from markdown_it.rules_inline import StateInline

_LONGEST_LABEL = 2_000
_SPACED = re.compile(
    r"""(?:\{[{%][^{}\n]{1,200}[%}]\}[^\s()]*+
    | (?:[^\s()<"']++\ ){1,12}(?:\(\d+\)|[^\s()"'])+\.\w{1,8}(?:\#[^\s()]*)?)
    (?=\)|\ +["'])""",
    re.VERBOSE,
)


def destinations(md: MarkdownIt) -> None:
    own = {"parseLinkDestination": _destination, "parseLinkLabel": _label}
    md.helpers = SimpleNamespace(**vars(helpers) | own)  # type: ignore[assignment]
    # Addresses are checked later, together with those of raw HTML.
    md.validateLink = lambda url: True  # type: ignore[method-assign]
    md.normalizeLink = lambda url: url  # type: ignore[method-assign]


def _destination(text: str, start: int, end: int) -> Any:
    if spaced := _SPACED.match(text, start, end):
        return SimpleNamespace(ok=True, pos=spaced.end(), str=spaced[0])
    return helpers.parseLinkDestination(text, start, end)


def _label(state: StateInline, start: int, disable_nested: bool = False) -> int:
    """The parser is slow to find out for itself that a bracket is never closed."""
    if state.src.find("]", start, start + _LONGEST_LABEL) < 0:
        return -1
    return helpers.parseLinkLabel(state, start, disable_nested)
