"""One markdown file of a course. Its title is read at once, and the rest when first needed."""

import hashlib
import logging
import re
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from app.course.deferred import Deferred, DeferredSequence
from app.course.front_matter import FrontMatter, split_front_matter
from app.course.inventory import read_text
from app.course.markdown.attributes import split_attributes
from app.course.model import Finding, Lecture
from app.course.page import Page, Surroundings
from app.course.plain_text import plain_text
from app.course.sections import Parsed, SectionBuilder
from app.language.messages import Message

_HIDDEN = r"(?<!`)<!--(?s:.*?)(?:-->|\Z)|^(?P<fence>```+|~~~+)[^`\n]*$(?s:.*?)(?:^ *(?P=fence)|\Z)"
_FIRST_H1 = re.compile(
    rf"{_HIDDEN}|^ {{0,3}}#[ \t]+(?P<marked>\S.*)|^(?P<underlined>\S.*+)\n==+[ \t]*$", re.MULTILINE
)
_QUESTION_ID = re.compile(
    rf"{_HIDDEN}|> *\\?\[! ?(?:QUIZ|NUMERIC)\\?\] *\{{[^#{{}}\n]*#(?P<id>[^\s{{}}]+)",
    re.MULTILINE | re.IGNORECASE,
)
_MENTIONS_QUESTION = re.compile(r"\[! ?(?:QUIZ|NUMERIC)", re.IGNORECASE)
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
    headings = (found["marked"] or found["underlined"] for found in _FIRST_H1.finditer(body))
    first_h1 = "" if front_matter.values.get("title") else next(filter(None, headings), "")
    asked = _QUESTION_ID.finditer(body) if _MENTIONS_QUESTION.search(body) else ()
    question_ids = tuple(found["id"] for found in asked if found["id"])
    return Text(stamp, digest, front_matter, body.encode(), first_h1, question_ids)


class SourceFile:
    def __init__(
        self,
        name: str,
        path: str,
        text: Text,
        surroundings: Surroundings,
        source: "SourceFile | None",
    ) -> None:
        self.name = name
        self.text = text
        self.surroundings = surroundings
        self.source = source  # the file that this one translates
        self.parsed = Deferred(self._parse)
        given = text.front_matter.values
        self.lecture: Lecture = Lecture(
            path,
            name.partition("/")[0],
            self._title(path) or PurePosixPath(path).name,
            given.get("number") or (source.lecture.number if source else ""),
            given.get("summary") or given.get("description", ""),
            DeferredSequence(lambda: self.parsed().sections),
        )

    def _title(self, path: str) -> str:
        given = self.text.front_matter.values.get("title")
        if given and "$" not in given:
            return given
        markdown = given or split_attributes(re.sub(r" #+\s*\Z", "", self.text.first_h1))[0]
        if not re.search(r"[$\\*_`<\[&~{]", markdown):
            return " ".join(markdown.split())
        return plain_text(Page(self.name, path, "", self.surroundings).inline(markdown, 1))

    def _parse(self) -> Parsed:
        page = Page(self.name, self.lecture.path, self.text.body, self.surroundings)
        if error := self.text.front_matter.error:
            page.report(error.line + 1, error.message, "warning")
        source = self.source.parsed() if self.source else None
        try:
            return SectionBuilder(page, self.lecture.title, source).build()
        except Exception as error:  # one bad file must never stop the others
            logging.getLogger(__name__).exception("Could not parse %s", self.name)
            message = Message("This file cannot be read: {reason}", reason=repr(error))
            return Parsed(findings=(Finding(self.name, 1, message, "error"),))
