"""The block of settings between two `---` lines at the top of a page."""

import re
from dataclasses import dataclass, field

from app.course.yaml_text import YamlError, read_yaml

_BLOCK = re.compile(
    r"\s*---[ \t]*\n(?=\s*(?:#.*\n\s*)*(?:[\w\"' -]+[:：]|---))((?:.*\n)*?)(?:---|\.\.\.)[ \t]*$",
    re.MULTILINE,
)
_SETTING = re.compile(r"^([\w-]+)[:：][ \t]*([\"']?)(.*?)\2$", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class FrontMatter:
    values: dict[str, str] = field(default_factory=dict)
    error: YamlError | None = None

    @property
    def is_draft(self) -> bool:
        draft, published = (self.values.get(key, "").lower() for key in ("draft", "published"))
        return draft in ("true", "yes") or published in ("false", "no")


def split_front_matter(text: str) -> tuple[FrontMatter, str]:
    """The settings, and the text with blank lines in their place."""
    block = _BLOCK.match(text)
    if not block:
        return FrontMatter(), text
    error = None
    try:
        values = read_yaml(block[1])
    except YamlError as fault:
        # `title: Part 1: Intro` is not YAML, but what it means is plain.
        values = {key: value for key, _, value in _SETTING.findall(block[1])}
        error = fault
        error.line += text.count("\n", 0, block.start(1))
    plain = {
        key.lower(): " ".join(value.split())
        for key, value in values.items()
        if isinstance(value, str)
    }
    lines = block[0].count("\n")
    return FrontMatter(plain, error), "\n" * lines + text[block.end() :]
