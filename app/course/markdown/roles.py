"""The labels, references and formulas that site generators put within a line, as plain markdown.

A reference to a figure, a section or a paper shows its label: only the generator could number it.
"""

import re
from functools import partial

from app.course.markdown.masking import AS_TYPED
from app.course.markdown.site_content import content_of

_ANY = re.compile(r"[}:]`|\)= *$|@eq-|\{%|\{\{[<% ]*(?:figure|relref|ref)\b", re.MULTILINE)
_ROLE = re.compile(
    rf"""(?-x:{AS_TYPED})
    | (?:\{{(?P<myst>[a-z][a-z:_-]*+)\}}|(?<![\w:]):(?P<rst>[a-z_]++):)`(?P<content>[^`\n]++)`
    | ^\((?P<target>[\w:.-]++)\)=\ *$
    | (?P<tab_end>^:end_tab:)
    | (?<![A-Za-z0-9/\\])@(?P<equation>eq-[\w-]*[A-Za-z0-9])
    | \{{\{{[<%]\ *figure\ (?P<figure>[^<>]{{0,2000}}?)/?[>%]\}}\}}
    | \{{\{{[<%]\ *(?:rel)?ref\ +"(?P<page>[^"\n]*+)"\ *[>%]\}}\}}
    | \{{%\ *(?P<maths>m|em|math|endmath)\ *%\}}
    | (?P<tag>\{{%(?:[^%{{]|%(?!\}})|\{{(?!%)){{0,5000}}+%\}})""",
    re.VERBOSE | re.MULTILINE | re.ASCII,
)
_TITLED = re.compile(r"(.*?) *<([^<>]+)>")
_SETTING = re.compile(r'(\w+)="([^"]*)"')
_DELIMITERS = {"m": r"\(", "em": r"\)", "math": "$$", "endmath": "$$"}


def with_roles_as_markdown(text: str) -> str:
    if not _ANY.search(text):
        return text
    return _ROLE.sub(partial(_as_markdown, "{#eq-" in text), text)


def _as_markdown(has_equations: bool, found: re.Match[str]) -> str:
    if found["tag"]:
        return content_of(found["tag"])
    if found["content"]:
        return _role(found["myst"] or found["rst"], found["content"]) or found[0]
    if found["target"]:
        return _role("label", found["target"])
    if found["page"]:
        return found["page"]
    if found["equation"] and has_equations:
        return _role("eq", found["equation"])
    if found["figure"]:
        given = dict(_SETTING.findall(found["figure"].replace("\n", " ")))
        words = " ".join(given[key] for key in ("title", "caption", "attr") if key in given)
        lines = "\n" * found["figure"].count("\n")
        return f"![{given.get('alt', '')}](<{given.get('src', '')}>) {words}{lines}"
    return "" if found["tab_end"] else _DELIMITERS.get(found["maths"], found[0])


def _role(name: str, content: str) -> str:
    """Nothing for a role that is not known."""
    titled = _TITLED.fullmatch(content)
    words, target = titled.groups() if titled else (content, content)
    match name.partition(":")[0] if name != "prf:ref" else "ref":
        case "math":
            return rf"\({content}\)"
        case "eq" | "eqref":
            return rf"\eqref{{{content}}}"
        case "label":
            return f'<a id="{content}"></a>'
        case "cite" | "citet" | "citep":
            return f"&#91;{content}&#93;"
        case "doc" | "download":
            return f"[{words}](<{target}>)"
        case "ref" | "numref" | "term" | "index":
            return words.replace("%s", target) if titled or name == "term" else f"`{content}`"
        case "begin_tab":
            return f"**{content}**:"
        case "width" | "height":
            return " "
    return ""
