"""The boxes, figures and formulas of MyST, Quarto, MkDocs and Docusaurus, as plain markdown.

Every line keeps its number. A box becomes a callout by having its lines quoted.
"""

import re
from dataclasses import dataclass
from itertools import takewhile

from app.course.limits import MAX_NESTING
from app.course.markdown.attributes import split_attributes
from app.course.markdown.fences import FENCE, block_ends
from app.course.markdown.labels import ALIASES, GITHUB_KINDS, STATEMENTS

_ANY = re.compile(r"^ *(?::::|(?:```+|~~~+) ?\{|!!! |\?\?\?\+? )", re.MULTILINE)
_INDENTED = re.compile(r"( *)(?:!!!|\?\?\?\+?) +([A-Za-z][\w-]*+)(?: inline(?: end)?\b)?(.*)")
_LIST_ITEM = re.compile(r" {0,3}(?:[-*+]|\d+[.)]) ")
# How R Markdown, Quarto and MyST keep a block from the reader. Solutions are often kept so.
_KEPT_BACK = re.compile(
    r"\b(?:include|echo) *[=:] *(?:FALSE|[Ff]alse|F)\b|\bremove[-_](?:cell|input)\b|^ *:hidden:"
    r"|\.hidden\b|\.content-hidden *\}|\.content-hidden +when-format=.?html",
    re.MULTILINE,
)
_CELL_OPTION = re.compile(r" *(?:#\||:[\w-]+:|---$|tags:|- )")
_MYST_NAME = re.compile(r"\{(?:prf:)?([a-z][\w-]*)\} *(.*)")
_BARE_NAME = re.compile(r"(?:callout-)?([a-z][a-z-]*+)(?:\[(.*)\]| *(.*))")
_OPTION = re.compile(r" *:([\w-]+):(?: +(.*))?")
_YAML_OPTION = re.compile(r" *([\w-]+): *(.*)")
_QUARTO_KIND = re.compile(r"[.#](?:callout-)?([a-z]+)")
_QUARTO_IDS = {
    **{"thm": "theorem", "lem": "lemma", "cor": "corollary", "prp": "proposition"},
    **{"def": "definition", "exm": "example", "exr": "exercise", "sol": "solution"},
}
_BOXES = {*GITHUB_KINDS, *ALIASES, *STATEMENTS}
_CODE = ("code", "code-block", "code-cell", "sourcecode")
_PICTURES = ("figure", "image")
_UNSEEN = ("index", "toctree", "tableofcontents", "contents", "bibliography")
_PLAIN = (
    *("epigraph", "margin", "sidebar", "div", "only", "card", "grid", "tab-set", "tab-item"),
    *("table", "list-table", "include", "literalinclude", "youtube", "video"),
    *("exercise-start", "exercise-end", "solution-start", "solution-end"),
)
_TONES = {"info": "note", "warn": "warning", "alert": "caution"}  # as in `:::message alert`


@dataclass(frozen=True, slots=True)
class _Part:
    name: str
    argument: str
    options: dict[str, str]
    body: list[str]  # begins with an empty line for each line of options


def with_directives_as_markdown(text: str) -> str:
    return "\n".join(_converted(text.split("\n"), 0)) if _ANY.search(text) else text


def _converted(lines: list[str], depth: int) -> list[str]:
    if depth > MAX_NESTING:
        return lines
    ends = block_ends(lines)
    done: list[str] = []
    in_list = False
    while (start := len(done)) < len(lines):
        line = lines[start]
        if line[:1].strip() or _LIST_ITEM.match(line):
            in_list = bool(_LIST_ITEM.match(line))
        if line.startswith("    ") and not in_list:  # code
            done.append(line)
        elif start in ends:
            block = lines[start : ends[start] + 1]
            is_closed = ends[start] < len(lines)
            done += (_fenced(block, depth) if is_closed else []) or block
        else:
            done += _indented_box(lines, start, depth) or [line]
    return done


def _indented_box(lines: list[str], start: int, depth: int) -> list[str]:
    """Nothing where no box opens: `!!!` with no text under it is only loud."""
    if not (box := _INDENTED.fullmatch(lines[start])):
        return []
    indent, kind, title = box[1], box[2].lower(), box[3].strip().strip('"')
    width = len(indent) + 4
    body = [
        _outdented(line, width) for line in lines[start + 1 : _indented_end(lines, start, width)]
    ]
    if not body:
        return []
    if kind not in _BOXES:
        kind, title = "note", title if '"' in box[3] else f"{box[2]} {title}"
    return [indent + line for line in _callout(_Part(kind, title, {}, body), depth)]


def _fenced(block: list[str], depth: int) -> list[str]:
    """Nothing for code or a comment."""
    if not (fence := FENCE.fullmatch(block[0].rstrip())):
        return []
    indent, marker, info = fence.groups()
    if indent.strip() or not (marker[0] == ":" or info[:1] == "{"):
        return []
    body = [_outdented(line, len(indent)) for line in block[1:-1]]
    if _KEPT_BACK.search("\n".join([info, *takewhile(_CELL_OPTION.match, body)])):
        return [""] * len(block)
    return [indent + line for line in _shown(_part(info.rstrip(": "), body), marker, depth)]


def _outdented(line: str, width: int) -> str:
    text = line.lstrip(" \t")
    return line[: len(line) - len(text)].expandtabs(4)[width:] + text


def _indented_end(lines: list[str], start: int, width: int) -> int:
    end = start + 1
    for index in range(end, len(lines)):
        if lines[index].expandtabs(4)[:width].strip():
            break
        end = index + 1 if lines[index].strip() else end
    return end


def _part(info: str, body: list[str]) -> _Part:
    if bare := _BARE_NAME.fullmatch(info):
        name, title = bare[1] if bare[1] in _BOXES else "", bare[2] or bare[3] or ""
        if bare[3] and not name:  # a sentence, rather than a class and a title
            return _Part("", info, {}, body)
        return _Part(_TONES.get(title, name), "" if title in _TONES else title, {}, body)
    if not (named := _MYST_NAME.fullmatch(info)):
        return _quarto_part(info, body)
    options, count = {}, 0
    if body[:1] == ["---"] and "---" in body[1:]:
        count = body.index("---", 1) + 1
        options = {one[1]: one[2] for one in map(_YAML_OPTION.fullmatch, body[:count]) if one}
    while count < len(body) and (option := _OPTION.fullmatch(body[count].rstrip())):
        options[option[1]] = option[2] or ""
        count += 1
    return _Part(named[1], named[2], options, [""] * count + body[count:])


def _quarto_part(info: str, body: list[str]) -> _Part:
    words, options = split_attributes(info)
    kinds = (_QUARTO_IDS.get(kind, kind) for kind in _QUARTO_KIND.findall(info))
    kind = next((kind for kind in kinds if kind in _BOXES), "")
    title = options.get("title") or options.get("name") or ("" if "{" in words else words)
    first = next((index for index, line in enumerate(body) if line.strip()), 0)
    if kind and body and (heading := re.match(r"#+ +(.*)", body[first])):
        title, body = heading[1], [""] * (first + 1) + body[first + 1 :]
    return _Part(kind, title, {"label": options.get("id", "")}, body)


def _shown(part: _Part, marker: str, depth: int) -> list[str]:
    """With the fence's own two lines. Nothing for a fence that holds code, such as ```{r}."""
    label = part.options.get("label") or part.options.get("name")
    anchor = f'<a id="{label}"></a>' if label else ""
    if part.name == "math":
        labelled = rf"\label{{{label}}}" if label else ""
        return [f"```math {labelled}{part.argument}", *part.body, "```"]
    if part.name in _CODE and (caption := part.options.get("caption")):
        return [caption, f"````{part.argument}", *part.body[1:], "````"]
    if part.name in _CODE:
        return [f"````{part.argument}", *part.body, "````"]
    if part.name in _UNSEEN:
        return [""] * (len(part.body) + 2)
    if part.name in _PICTURES:
        image = f"{anchor}![{part.options.get('alt', '')}](<{part.argument}>)"
        return [image + "  ", *_converted(part.body, depth + 1), ""]
    if part.name in _BOXES:
        return [*_callout(part, depth, label), ""]
    if marker[0] == ":" or part.name in _PLAIN:
        return [anchor + part.argument, *_converted(part.body, depth + 1), ""]
    return []


def _callout(part: _Part, depth: int, label: str | None = None) -> list[str]:
    body = _converted(part.body, depth + 1)
    given = f"{{#{label}}} " if label else ""
    return [f"> [!{part.name}] {given}{part.argument}", *(f"> {line}" for line in body)]
