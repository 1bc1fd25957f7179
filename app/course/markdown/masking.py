"""Takes formulas, drawings and comments out of the text before markdown is parsed.

Markdown would split `$|w|$` into table cells and read a lone `=` as a heading. Each formula is
replaced by a mark, which also passes safely through raw HTML and the sanitiser.
"""

import re
from bisect import bisect_left
from dataclasses import dataclass

from app.course.markdown.delimiters import match_formula
from app.course.markdown.drawings import DRAWING
from app.language.messages import Message

# Unicode keeps these two code points for a program's own use.
MARK = re.compile("\ufdd0([0-9]+)\ufdd1")
# Comments and fenced code, for a search of the text to step over.
HIDDEN = (
    r"(?<!`)<!--(?s:.*?)(?:-->|\Z)"
    r"|^ *+(?P<quoted>>[ >]*+)?(?:(?:[-*+]|\d++[.)]) ++)?(?P<fence>```++|~~~++)[^`\n]*+$(?s:.*?)"
    r"(?:(?(quoted)(?:^[ >]*(?P=fence)|$(?!\n *>))|^ *(?P=fence))|\Z)"
)
# The same and the other kinds of code, for a search that would change the text.
AS_TYPED = (
    HIDDEN + r"|(?<=\n\n)(?:(?: {4}|\t)(?! *+(?:[-*+]|\d++[.)]) ).*+\n?)++"
    r"|(?<!`)(?P<ticks>`++)[^\n]*?(?P=ticks)"
)

_TRIGGER = re.compile(r"[$\\`<]|~~~|\]\(")
_LINE_OPENING = re.compile(r"[ \t>]*+(?:(?:[-*+]|\d+[.)]) +)?")
_QUOTATION_MARKS = re.compile(r"(?:[ \t>]|(?:[-*+]|\d+[.)]) )*+")
_FENCE = re.compile(r"(`{3,}+(?![^\n]*`)|~{3,}+)[ \t]*(\w*)")
_VERBATIM = re.compile(
    r"""\\.
    | (`++)(?:[^`\n]++|\n(?![ \t>]*\n)|(?!\1(?!`))`++){1,400}?\1(?!`) | `+
    | <(pre|code|script|style)\b(?:[^<]++|<(?!/?\2\b))*+</\2>
    | <[a-z][a-z0-9]*+(?:\s++[\w-]++(?:=(?:"[^"<\n]*+"|'[^'<\n]*+'|[^\s<>$]++))?)*+\s*+/?>
    | <https?:[^<>\s]*+>
    | \]\([^()\s]*+\)""",
    re.VERBOSE | re.IGNORECASE,
)
_HIDDEN_ELEMENT = re.compile(
    r"""<(div|p|span|section|details)(?:\s++(?!hidden\b)[\w-]++(?:="[^"<]*+"|='[^'<]*+')?)*+"""
    r"\s++hidden[\s=>]"
)
_REST_IS_BLANK = re.compile(r"[ \t]*(?:\n|\Z)")
_FURTHEST_LINE_OPENING = 200


@dataclass(frozen=True, slots=True)
class Formula:
    tex: str
    written: str
    line: int
    display: bool
    is_drawing: bool = False  # an inline <svg>, which has no TeX


class Masks:
    """The formulas of one page, and the way back from masked lines to those of its file."""

    def __init__(self) -> None:
        self.formulas: list[Formula] = []
        self.warnings: list[tuple[int, Message]] = []
        self._shortened: list[int] = []  # masked lines that stand for several
        self._lost = [0]  # lines lost up to each of those

    def file_line(self, masked_line: int) -> int:
        """From markdown-it's count, which starts at 0, to an editor's."""
        return masked_line + self._lost[bisect_left(self._shortened, masked_line)] + 1

    def restore(self, text: str) -> str:
        return MARK.sub(lambda mark: self.formula(mark).written, text)

    def formula(self, mark: re.Match[str]) -> Formula:
        # An entity such as &#xfdd0; can spell a mark that stands for nothing.
        known = len(mark[1]) < 9 and int(mark[1]) < len(self.formulas)
        return self.formulas[int(mark[1])] if known else Formula("", "", 0, False)

    def mask(self, text: str, line: int = 1, *, whole_page: bool = False) -> str:
        pieces: list[str] = []
        done = position = counted = 0
        while trigger := _TRIGGER.search(text, position):
            start = trigger.start()
            line += text.count("\n", counted, start)
            counted = start
            position, replacement = self._read(text, start, line)
            if replacement is None:
                continue
            pieces += text[done:start], replacement
            done = position
            if whole_page and (lost := text.count("\n", start, position)):
                self._shortened.append(line - 1 - self._lost[-1])
                self._lost.append(self._lost[-1] + lost)
        return "".join(pieces) + text[done:]

    def _read(self, text: str, start: int, line: int) -> tuple[int, str | None]:
        """Where the construct at `start` ends, and what replaces it, if anything does."""
        if text.startswith("<!--", start):
            return self._comment(text, start, line)
        if hidden := _HIDDEN_ELEMENT.match(text, start):
            return _element_end(text, start, hidden[1]), ""
        if svg := DRAWING.match(text, start):
            return svg.end(), self._mark(Formula("", svg[0], line, False, is_drawing=True))
        if text[start] in "$\\":
            opening = _line_opening(text, start)
            if found := match_formula(text, start, starts_line=opening is not None):
                tex, end, may_display = found
                tex = _unquoted(tex, text, start)
                alone = opening is not None and bool(_REST_IS_BLANK.match(text, end))
                tall = any(sign in tex for sign in ("\n", "\\\\", "\\begin", "\\tag", "\\label"))
                display = may_display and (alone or tall)
                return end, self._mark(Formula(tex, text[start:end], line, display))
            if text.startswith("$$", start):
                self.warnings.append((line, Message("This $$ is not closed before a blank line.")))
                return start + 2, None
        elif (
            text[start] in "`~"
            and _line_opening(text, start)
            and (fence := _FENCE.match(text, start))
        ):
            closing = re.compile(rf"\n[ \t>]*{fence[1]}{fence[1][0]}*[ \t]*$|\Z", re.MULTILINE)
            stop, end = next(closing.finditer(text, start)).span()
            if fence[2] != "math":
                return end, None
            tex = _unquoted(text[fence.end() : stop], text, start)
            return end, self._mark(Formula(tex, text[start:end], line, True))
        verbatim = _VERBATIM.match(text, start)
        return (verbatim.end() if verbatim else start + 1), None

    def _comment(self, text: str, start: int, line: int) -> tuple[int, str]:
        end = text.find("-->", start + 2)
        if end >= 0:
            return end + 3, ""
        self.warnings.append((line, Message("This comment is not closed, and hides all after it.")))
        return len(text), ""

    def _mark(self, formula: Formula) -> str:
        self.formulas.append(formula)
        return f"\ufdd0{len(self.formulas) - 1}\ufdd1"


def as_comment(text: str, *, closed: bool = True) -> str:
    """An empty comment that takes as many lines as `text`."""
    return "<!--" + "\n" * text.count("\n") + ("-->" if closed else "")


def _element_end(text: str, start: int, name: str) -> int:
    depth = 0
    for tag in re.compile(rf"<(/?){name}\b[^<>]*+>").finditer(text, start):
        depth += -1 if tag[1] else 1
        if not depth:
            return tag.end()
    return len(text)


def _line_opening(text: str, position: int) -> re.Match[str] | None:
    """The indent, quotation marks and bullet before `position`, if there is nothing else."""
    reach = max(position - _FURTHEST_LINE_OPENING, 0)
    start = text.rfind("\n", reach, position) + 1
    return _LINE_OPENING.fullmatch(text, start, position) if start or not reach else None


def _unquoted(tex: str, text: str, start: int) -> str:
    """Without the `>` of the quotations that the formula at `start` is in. Any further is maths."""
    if "\n" not in tex:
        return tex
    opening = _QUOTATION_MARKS.match(text, text.rfind("\n", 0, start) + 1)
    depth = opening[0].count(">") if opening else 0
    return re.sub(rf"\n(?:[ \t]*>){{0,{depth}}}", "\n", tex)
