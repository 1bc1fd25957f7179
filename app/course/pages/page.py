"""One markdown file while it is being parsed: turns its parts into finished HTML."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from html import unescape
from itertools import accumulate
from typing import Any, Literal

from markdown_it.token import Token
from markupsafe import Markup, escape
from math_core import LatexError

from app.course.limits import MAX_NESTING, TOO_DEEP
from app.course.markdown.drawings import as_image, left_out
from app.course.markdown.masking import MARK, Formula, Masks
from app.course.markdown.parser import PARSER
from app.course.maths.macros import Macro
from app.course.maths.typesetting import Typesetter
from app.course.model import Finding
from app.course.pages.addresses import Addresses
from app.course.pages.anchors import Anchors, safe_id
from app.course.pages.elements import Link, finish_elements, with_scrolling_frames
from app.course.pages.sanitising import refuse_deep_nesting, sanitise
from app.language.direction import isolate_ltr
from app.language.languages import language
from app.language.messages import InputError, Message

_TAG_OR_MARK = re.compile(f"<[^>]*>|{MARK.pattern}")
_ENTITY = re.compile(r"&(?:lt|gt|amp|nbsp|#\d{1,5});")
_LONGEST_SEARCH = 10_000


@dataclass(frozen=True, slots=True)
class Surroundings:
    """All that a page's HTML depends on, apart from its own text and that of its source."""

    addresses: Addresses
    macros: Mapping[str, Macro]
    # By path and id. An id that an earlier page took would be graded with that page's key.
    renamed_questions: Mapping[tuple[str, str], str]


class Page:
    def __init__(
        self, file: str, code: str, path: str, text: str, surroundings: Surroundings
    ) -> None:
        self.file = file
        self.path = path
        self.text = text
        self.surroundings = surroundings
        self.language = language(code)
        self.findings: list[Finding] = []
        self.links: list[Link] = []
        self.anchors = Anchors()
        self.masks = Masks()
        self._typesetter = Typesetter(surroundings.macros, self.language.code)
        self._typeset: list[str | Message] = []
        self._env: dict[str, Any] = {"masks": self.masks, "language": code}
        self._env["wiki_address"] = partial(surroundings.addresses.wiki_address, path)

    def parse(self) -> list[Token]:
        tokens = PARSER.parse(self.masks.mask(self.text, whole_page=True), self._env)
        for line, message in self.masks.warnings:
            self.report(line, message, "warning")
        if deep := next((t for t in tokens if t.level >= MAX_NESTING - 1 and t.map), None):
            self.report(self.line(deep), TOO_DEEP)
        return tokens

    def html(self, tokens: list[Token]) -> Markup:
        line = next((self.line(token) for token in tokens if token.map), 1)
        return self._finish(PARSER.renderer.render(tokens, PARSER.options, self._env), line)

    def inline(self, markdown: str, line: int) -> Markup:
        """For text that was not parsed with the page, such as a caption given in YAML."""
        masked = self.masks.mask(markdown.strip(), line)
        return self._finish(PARSER.renderInline(masked, self._env | {"footnotes": {}}), line)

    def line(self, token: Token) -> int:
        return self.masks.file_line(token.map[0]) if token.map else 1

    def line_of(self, written: str, line: int) -> int:
        """The first line, from `line` on, that holds this text."""
        start = self._line_starts[min(line, len(self._line_starts)) - 1]
        found = self.text.find(written, start, start + _LONGEST_SEARCH)
        return line + self.text.count("\n", start, max(found, start))

    def report(
        self, line: int, message: Message, severity: Literal["error", "warning"] = "error"
    ) -> None:
        self.findings.append(Finding(self.file, line, message, severity))

    def claim(self, explicit_id: str, line: int) -> str:
        if safe_id(explicit_id) in self.anchors.taken:
            self.report(line, repeated_id(explicit_id))
        return self.anchors.claim(explicit_id)

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *accumulate(len(line) + 1 for line in self.text.split("\n"))]

    def _finish(self, html: str, line: int) -> Markup:
        if "<svg" in html:  # nested in another, or never closed
            self.report(
                self.line_of("<svg", line),
                Message("This drawing cannot be shown. Save it as an .svg file."),
                "warning",
            )
        try:
            html = finish_elements(sanitise(html), self, line)
        except InputError as error:
            self.report(line, error.message)
            return Markup()
        if "\ufdd0" in html:
            html = _TAG_OR_MARK.sub(self._unmask, html)
        html = html.replace("<p></p>", "").strip()
        if self.language.direction == "rtl":
            html = isolate_ltr(html)
        return Markup(with_scrolling_frames(html))

    def _unmask(self, found: re.Match[str]) -> str:
        if not found[1]:  # inside a tag, a formula stays as it was written
            return MARK.sub(lambda mark: escape(self.masks.formula(mark).written), found[0])
        formula = self.masks.formula(found)
        if not formula.written:
            return ""
        if formula.is_drawing:
            return self._drawing(formula)
        # All, in the order written: definitions come before their use, and labels may come after.
        while len(self._typeset) < len(self.masks.formulas):
            self._typeset.append(self._next_formula())
        html = self._typeset[int(found[1])]
        if isinstance(html, Message):
            self.report(formula.line, html)
            return f'<code class="bad-maths" dir="ltr">{escape(formula.written)}</code>'
        html, unknown = self._typesetter.with_references(html)
        for label in unknown:
            message = Message("No equation on this page has the label “{label}”.", label=label)
            self.report(formula.line, message, "warning")
        return html

    def _drawing(self, svg: Formula) -> str:
        for name in left_out(svg.written):
            message = Message(
                "This drawing is shown without its {tag}. Save it as an .svg file.",
                tag=f"<{name}>",
            )
            self.report(svg.line, message, "warning")
        try:
            refuse_deep_nesting(svg.written)
        except InputError as error:
            self.report(svg.line, error.message)
            return ""
        return as_image(svg.written)

    def _next_formula(self) -> str | Message:
        formula = self.masks.formulas[len(self._typeset)]
        tex = _ENTITY.sub(lambda entity: unescape(entity[0]), formula.tex)
        try:
            return self._typesetter.mathml(tex, display=formula.display)
        except (InputError, LatexError) as error:
            reason = error.message if isinstance(error, InputError) else _reason(error)
            return Message("This formula cannot be typeset: {reason}", reason=reason)


def repeated_id(name: str) -> Message:
    return Message("The id “{id}” is used more than once.", id=name)


def _reason(error: LatexError) -> str:
    return re.sub(r"^\d+: ", "", str(error))
