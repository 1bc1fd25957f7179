"""Finds the headings, lists and tables that plain text does not mark."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby, takewhile
from typing import Literal

from app.course.importing.lines import Doubt, Line, Shape
from app.course.importing.scripts import SENTENCE_END
from app.course.importing.twins import Entry

_LONGEST_HEADING = 80
_LONGEST_CELL = 40
_MOST_COLUMNS = 12

_WORD = re.compile(r"[^\W\d_]{2}")
_RELATION = re.compile("[=≈≤≥]")
_SUBSECTION = re.compile(r"\d+\.\d")
_LABELLED_VALUE = re.compile(r"[:：]\s*(?:[A-E]\b|[-−]?\d)")
_ITEMS = (Shape.BULLET, Shape.NUMBERED, Shape.OPTION)

Kind = Literal["heading", "paragraph", "arithmetic", "list", "table", "code", "rule"]


@dataclass(frozen=True)
class Block:
    kind: Kind
    entries: list[Entry]
    level: int = 0  # of a heading; 1 is the title


def outline(entries: list[Entry]) -> tuple[list[Block], list[Doubt]]:
    doubts: list[Doubt] = []
    entries = list(_with_rows_rebuilt(entries, doubts))
    blocks: list[Block] = []
    for at, entry in enumerate(entries):
        if _is_heading(entries, at):
            blocks.append(Block("heading", [entry], _level(entry.lead, is_first=not blocks)))
        elif blocks and _belongs_to(blocks[-1], entry):
            blocks[-1].entries.append(entry)
        elif not (entry.lead.shape is Shape.RULE and blocks and blocks[-1].kind == "heading"):
            blocks.append(Block(_kind(entry), [entry]))
    return blocks, doubts + [doubt for block in blocks for doubt in _doubts(block)]


def _kind(entry: Entry) -> Kind:
    kinds: dict[Shape, Kind] = {Shape.ROW: "table", Shape.CODE: "code", Shape.RULE: "rule"}
    if entry.lead.shape in _ITEMS:
        return "list"
    text = entry.lead.text
    is_sum = not _WORD.search(text) or (_RELATION.search(text) and not SENTENCE_END.search(text))
    return kinds.get(entry.lead.shape, "arithmetic" if is_sum else "paragraph")


def _belongs_to(block: Block, entry: Entry) -> bool:
    line, opening = entry.lead, block.entries[0].lead
    if block.kind == "list":
        return line.shape in _ITEMS and (line.shape is opening.shape or line.indented)
    if block.kind == "table" == _kind(entry):
        return not line.after_gap or len(line.cells) == len(opening.cells)
    if line.after_gap:
        return False
    if block.kind == "paragraph" == _kind(entry):
        return entry.first is None  # the translator's own remark, which keeps the files aligned
    return block.kind == "arithmetic" == _kind(entry)


def _is_heading(entries: list[Entry], at: int) -> bool:
    line = entries[at].lead
    if line.shape is Shape.HEADING:
        return True
    is_sentence = entries[at].lines[-1].text.endswith((".", "。"))  # in its translation, at least
    if is_sentence or not _could_be_heading(line) or at + 1 == len(entries):
        return False
    before, after = entries[at - 1].lead if at else None, entries[at + 1].lead
    if after.shape is Shape.OPTION:
        return False
    if line.shape is Shape.NUMBERED:
        neighbours = [other for other in (before, after) if other and other.shape is line.shape]
        return all(other.mark.count(".") != line.mark.count(".") for other in neighbours)
    if before is None or (after.shape is Shape.RULE and not after.after_gap):
        return True
    if before.text.endswith((":", "：")) or not (entries[at].first or line.after_gap):
        return False
    # Several short lines in a row are a list without bullets, of which only the first is a title.
    if line.after_gap or _SUBSECTION.match(line.text):
        return True
    opens = not _could_be_heading(before) or before.shape is not Shape.PLAIN or at == 1
    return opens and not (_could_be_heading(after) and after.shape is Shape.PLAIN)


def _could_be_heading(line: Line) -> bool:
    text = line.text.rstrip("?？؟")
    return (
        line.shape in (Shape.PLAIN, Shape.NUMBERED)
        and len(text) <= (_LONGEST_HEADING if text == line.text else _LONGEST_HEADING / 2)
        and bool(_WORD.search(text))
        and not text[0].islower()
        and not any(sign.search(text) for sign in (SENTENCE_END, _RELATION, _LABELLED_VALUE))
    )


def _level(line: Line, *, is_first: bool) -> int:
    if line.shape is Shape.HEADING:
        return max(len(line.mark), 1 if is_first else 2)
    if _SUBSECTION.match(line.whole):
        return 3
    return 1 if is_first and line.shape is Shape.PLAIN else 2


def _with_rows_rebuilt(entries: list[Entry], doubts: list[Doubt]) -> Iterator[Entry]:
    """A table copied from a web page arrives as one cell to a line."""
    for are_cells, group in groupby(entries, _could_be_cell):
        run = list(group)
        start, width, length = _grid(run) if are_cells else (0, 0, 0)
        yield from run[:start]
        if length:
            doubts.append(Doubt(run[start].lead.number, f"opens a table, read as {width} columns"))
            yield from (_row(run[at : at + width]) for at in range(start, start + length, width))
        yield from run[start + length :]


def _could_be_cell(entry: Entry) -> bool:
    line = entry.lead
    is_short = len(line.text) <= _LONGEST_CELL and not SENTENCE_END.search(line.text)
    # A heading beside the table is short too, but has its twin on a line of its own.
    is_one_line = len({each.number for each in entry.lines}) == 1
    return line.shape is Shape.PLAIN and is_one_line and (is_short or entry.was_glued)


def _grid(cells: list[Entry]) -> tuple[int, int, int]:
    """The start, width and length under which most rows have their figures in the same columns."""
    is_figure = [not cell.has_words for cell in cells]
    known = next((at for at, cell in enumerate(cells) if cell.is_translated), None)
    if known is None:
        return 0, 0, 0

    def length(start: int, width: int) -> int:
        rows = [is_figure[at : at + width] for at in range(start, len(cells) - width + 1, width)]
        if len(rows) < 2 or any(rows[0][1:]):
            return 0
        alike = len(list(takewhile(rows[1].__eq__, rows[1:])))
        return width * (alike + 1)

    grids = [
        (start, width, length(start, width))
        for start in range(known, max(known - _MOST_COLUMNS, -1), -1)
        for width in range(max(2, known - start + 1), _MOST_COLUMNS + 1)
    ]
    return max(grids, key=lambda grid: grid[2])


def _row(cells: list[Entry]) -> Entry:
    def line(texts: Iterator[str]) -> Line:
        return replace(cells[0].lead, shape=Shape.ROW, text="\t".join(texts))

    return Entry(
        line(cell.lines[0].text for cell in cells), line(cell.lines[-1].text for cell in cells)
    )


def _doubts(block: Block) -> Iterator[Doubt]:
    opening = block.entries[0].lead
    if opening.shape is Shape.OPTION and len(block.entries) > 1:
        yield Doubt(opening.number, "looks like a quiz: write it as [!QUIZ] to have it marked")
    if block.kind == "table":
        for line in (line for entry in block.entries for line in dict.fromkeys(entry.lines)):
            if len(line.cells) != len(opening.cells):
                yield Doubt(line.number, "has more or fewer cells than its table's first row")
