"""Reads a page's title and question ids without parsing it."""

import hashlib
import re
from dataclasses import dataclass
from pathlib import Path

from app.course.files.front_matter import FrontMatter, split_front_matter
from app.course.files.inventory import read_text
from app.course.markdown.directives import with_directives_as_markdown
from app.course.markdown.masking import HIDDEN
from app.course.markdown.roles import with_roles_as_markdown
from app.course.markdown.site_tags import with_site_blocks_as_markdown
from app.course.markdown.vault_comments import with_vault_comments_hidden

RAW_H1 = re.compile(r"(?<!`)<[hH]1\b[^<>]*+>(?P<raw>(?:[^<]++|<(?!/?[hH]1))*+)</[hH]1>")

_H1 = re.compile(
    rf"{HIDDEN}|^ {{0,3}}#[ \t\u3000]+(?P<marked>\S.*)|^(?P<underlined>\S.*+)\n==+[ \t]*$"
    rf"|{RAW_H1.pattern}",
    re.MULTILINE,
)
_QUESTION_ID = re.compile(
    rf"{HIDDEN}|> *\\?\[! ?(?:QUIZ|NUMERIC)\\?\] *\{{[^#{{}}\n]*#(?P<id>[^\s{{}}]+)",
    re.MULTILINE | re.IGNORECASE,
)
_MENTIONS_QUESTION = re.compile(r"\[! ?(?:QUIZ|NUMERIC)", re.IGNORECASE)
_LONGEST_TITLE = 1_000  # characters of markdown; every title is parsed as the server starts
# Marks, and the characters that editors and web pages leave behind unseen.
_UNWANTED = re.compile("[\ufdd0\ufdd1\ufeff\x00-\x08\x0b\x0c\x0e-\x1f]")


@dataclass(frozen=True, slots=True)
class Text:
    """What is known of a file without parsing it."""

    stamp: tuple[int, ...]
    digest: bytes
    front_matter: FrontMatter
    encoded_body: bytes  # as a str, one Arabic letter would double the size of the whole page
    first_h1: str
    question_ids: tuple[str, ...]

    @property
    def body(self) -> str:
        return self.encoded_body.decode()


def read_source(file: Path, known: Text | None) -> Text:
    """Raises `InputError`. What is already known is returned as it is, if it still holds."""
    status = file.stat() if file.exists() else None
    stamp = (status.st_mtime_ns, status.st_ctime_ns, status.st_size) if status else ()
    if known and known.stamp == stamp:
        return known
    text = _UNWANTED.sub("", read_text(file))
    digest = hashlib.sha256(text.encode()).digest()
    front_matter, body = split_front_matter(text)
    body = with_site_blocks_as_markdown(with_vault_comments_hidden(body, file))
    body = with_roles_as_markdown(with_directives_as_markdown(body))
    headings = (h1["marked"] or h1["underlined"] or h1["raw"] for h1 in _H1.finditer(body))
    first_h1 = "" if front_matter.values.get("title") else next(filter(None, headings), "")
    asked = _QUESTION_ID.finditer(body) if _MENTIONS_QUESTION.search(body) else ()
    question_ids = tuple(found["id"] for found in asked if found["id"])
    return Text(stamp, digest, front_matter, body.encode(), first_h1[:_LONGEST_TITLE], question_ids)
