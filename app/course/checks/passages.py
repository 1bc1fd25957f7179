"""Each section of a file as its author wrote it."""

from dataclasses import dataclass
from itertools import pairwise

from app.course.files.source_file import SourceFile
from app.course.markdown.masking import Formula, Masks


@dataclass(frozen=True, slots=True)
class Passage:
    line: int
    written: str
    shown: str  # without comments
    formulas: list[Formula]

    def line_of(self, text: str) -> int:
        return self.line + self.written.count("\n", 0, max(self.written.find(text), 0))


def passages(file: SourceFile) -> dict[str, Passage]:
    """By section id."""
    lines = file.text.body.split("\n")
    starts = [("", 1), *((name, one.line) for name, one in file.parsed().headings.items())]
    found = {}
    for (name, line), (_, end) in pairwise([*starts, ("", len(lines) + 1)]):
        written = "\n".join(lines[line - 1 : end - 1])
        masks = Masks()
        shown = masks.restore(masks.mask(written, line))
        found[name] = Passage(line, written, shown, masks.formulas)
    return found
