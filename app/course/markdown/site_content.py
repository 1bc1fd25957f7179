"""The picture or the words that a template tag is given: a figure, or a note in the margin."""

import re

from app.course.files.inventory import IMAGES
from app.course.markdown.masking import as_comment

_NAME = re.compile(r"\{%-? *(?:include|sidenote|marginnote|marginfigure|maincolumn|fullwidth)\b")
_ASIDE = re.compile(r"\{%-? *(?:include +)?(?:side|margin)note")
_ARGUMENT = re.compile(r"""(?:(\w++) *= *)?(["'])((?:(?!\2)[^\\]|\\.)*+)\2""", re.DOTALL)
_WORDS = ("note", "content", "text", "caption", "description", "title")


def content_of(tag: str) -> str:
    """As markdown on as many lines. A tag that carries nothing stays as it is."""
    pictures, words = [], []
    for name, quote, written in _ARGUMENT.findall(tag) if _NAME.match(tag) else ():
        value = " ".join(written.replace(f"\\{quote}", quote).split())
        if value.lower().endswith(IMAGES):
            pictures.append(f"![](<{value}>)")
        elif name in _WORDS or (not name and " " in value):
            words.append(value)
    if not pictures and not words:
        return tag
    shown = " ".join([*pictures, *words])
    return (f" ({shown})" if _ASIDE.match(tag) else shown) + as_comment(tag)
