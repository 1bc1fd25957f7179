"""Obsidian's `%%comments%%`. Outside a vault `%%` is text: it is also R's remainder."""

import re
from pathlib import Path

from app.course.markdown.masking import AS_TYPED, as_comment

_COMMENT = re.compile(rf"{AS_TYPED}|(?<!\\)%%(?P<private>(?s:.*?))(?:(?P<end>%%)|\Z)", re.MULTILINE)


def with_vault_comments_hidden(text: str, file: Path) -> str:
    """Every line keeps its number."""
    if "%%" in text and any((folder / ".obsidian").is_dir() for folder in file.resolve().parents):
        return _COMMENT.sub(_hidden, text)
    return text


def _hidden(found: re.Match[str]) -> str:
    if found["private"] is None:
        return found[0]
    return as_comment(found["private"], closed=bool(found["end"]))
