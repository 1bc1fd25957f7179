"""A formula on lines of its own is a block, even with no blank line before it."""

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock

from app.course.markdown.masking import MARK


def display_maths(md: MarkdownIt) -> None:
    md.block.ruler.before("code", "display_maths", _formula, {"alt": ["paragraph", "blockquote"]})
    md.add_render_rule("display_maths", lambda _, tokens, index, *__: tokens[index].content)


def _formula(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    mark = MARK.match(state.src, state.bMarks[line] + state.tShift[line])
    if not mark or state.src[mark.end() : state.eMarks[line]].strip():
        return False
    if not state.env["masks"].formula(mark).display:
        return False
    if not silent:
        token = state.push("display_maths", "", 0)
        token.content, token.map = f"<div>{mark[0]}</div>", [line, line + 1]
        state.line = line + 1
    return True
