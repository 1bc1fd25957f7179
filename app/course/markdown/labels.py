"""`> [!KIND] {attributes}` on the first line of a quotation, for callouts and questions."""

import re
from html import escape

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore

from app.course.markdown.attributes import split_attributes

GITHUB_KINDS = ("note", "tip", "important", "warning", "caution")
# What other tools call the same boxes.
ALIASES = {
    **dict.fromkeys(
        ("info", "admonition", "seealso", "message", "quote", "dropdown", "details"), "note"
    ),
    **{"hint": "tip", "attention": "warning", "danger": "caution", "error": "caution"},
}
# Notes whose name tells the reader what they are reading.
STATEMENTS = (
    *("theorem", "lemma", "corollary", "proposition", "definition", "proof", "remark", "algorithm"),
    *("example", "exercise", "solution", "question", "answer", "summary", "abstract", "todo"),
)

LABEL = re.compile(
    r"\\?\[! ?([A-Za-z][A-Za-z _-]*)(?:\|[^\]\n]*)?\\?\][+-]?[ \t]*(\{[^{}\n]*\})?[ \t]*"
)
_TITLE = re.compile(r"(?![<*])[^\n]{1,100}(?<![.。,，、،\s])(?= *\n(?![a-z]))")


def labels(md: MarkdownIt) -> None:
    md.core.ruler.before("inline", "labels", _labels)


def _labels(state: StateCore) -> None:
    for index, token in enumerate(state.tokens):
        if token.type != "blockquote_open" or state.tokens[index + 1].type != "paragraph_open":
            continue
        opening, text, closing, following = state.tokens[index + 1 : index + 5]
        if label := LABEL.match(text.content):
            kind = re.sub("[ _]", "-", label[1].lower())
            attributes = split_attributes(label[2] or "")[1]
            rest = text.content[label.end() :]
            if kind not in ("quiz", "numeric"):
                # In capitals, as on GitHub, the text may begin beside the label and wrap.
                may_be_titled = not (label[1].isupper() and "\n" in rest)
                rest = _titled(kind, rest + ("" if following.nesting < 0 else "\n"), may_be_titled)
                if "id" in attributes:
                    rest = f'<a id="{escape(attributes["id"])}"></a>{rest}'
            kind = "note" if kind in STATEMENTS else ALIASES.get(kind, kind)
            token.meta = {"kind": kind, "attributes": attributes}
            text.content = rest.strip()
            opening.hidden = closing.hidden = not text.content


def _titled(kind: str, text: str, may_be_titled: bool) -> str:
    """Words beside the label are a title, unless they are the start of a sentence."""
    found = _TITLE.match(text) if may_be_titled else None
    title = found[0] if found and found[0].count("`") % 2 == 0 else ""
    rest = text[len(title) :].strip()
    if kind in STATEMENTS and not title.lower().startswith(kind):
        title = ": ".join(filter(None, (kind.capitalize(), title)))
    if not title:
        return rest
    return f"<strong>{title}</strong>" + (f"<br>{rest}" if rest else "")
