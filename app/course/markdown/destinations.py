"""Link destinations with spaces in them: `(my figure.png)`, `({{ site.url }}/a.png)`."""

import re
from types import SimpleNamespace
from typing import Any

from markdown_it import MarkdownIt, helpers

_SPACED = re.compile(
    r"""(?:\{[{%][^{}\n]{1,200}[%}]\}[^\s()]*+
    | (?:[^\s()<"']++\ ){1,12}(?:\(\d+\)|[^\s()"'])+\.\w{1,8}(?:\#[^\s()]*)?)
    (?=\)|\ +["'])""",
    re.VERBOSE,
)


def destinations(md: MarkdownIt) -> None:
    md.helpers = SimpleNamespace(**vars(helpers) | {"parseLinkDestination": _destination})  # type: ignore[assignment]
    # Addresses are checked later, together with those of raw HTML.
    md.validateLink = lambda url: True  # type: ignore[method-assign]
    md.normalizeLink = lambda url: url  # type: ignore[method-assign]


def _destination(text: str, start: int, end: int) -> Any:
    if spaced := _SPACED.match(text, start, end):
        return SimpleNamespace(ok=True, pos=spaced.end(), str=spaced[0])
    return helpers.parseLinkDestination(text, start, end)
