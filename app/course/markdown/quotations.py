"""A `> [!KIND]` line starts a new quotation. Joined to the one above, a quiz would show its key."""

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, blockquote
from markdown_it.rules_block.table import getLine

from app.course.markdown.fences import FENCE, closes
from app.course.markdown.labels import LABEL


def quotations(md: MarkdownIt) -> None:
    interrupts = ["paragraph", "reference", "blockquote", "list"]
    md.block.ruler.at("blockquote", _quotation, {"alt": interrupts})


def _quotation(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    opens = blockquote(state, start, end, True)
    if silent or not opens:
        return opens
    label = _next_label(state, start, end)
    if label is None:
        return blockquote(state, start, end, False)
    # A paragraph runs on to `lineMax`, whatever end it is given.
    last, state.lineMax = state.lineMax, label
    blockquote(state, start, label, False)
    state.lineMax = last
    return True


def _next_label(state: StateBlock, start: int, end: int) -> int | None:
    """Within the quotation at `start`, and outside its code."""
    terminators = state.md.block.ruler.getRules("blockquote")
    text = marker = ""
    for index in range(start, end):
        line = getLine(state, index)
        if not line.startswith(">") or state.sCount[index] < state.blkIndent:
            # An unmarked line only continues a paragraph.
            if not (line and text) or any(rule(state, index, end, True) for rule in terminators):
                return None
            continue
        text = line[1:].removeprefix(" ").rstrip()
        if marker:
            marker = "" if closes(text, marker) else marker
        elif (fence := FENCE.fullmatch(text)) and fence[2][0] != ":":
            marker = fence[2]
        elif index > start and LABEL.match(text):
            return index
    return None
