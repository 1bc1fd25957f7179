"""The labels, references and formulas that site generators put within a line, as plain markdown.

A reference to a figure, a section or a paper shows its label: only the generator could number it.
"""

import re

from app.course.markdown.masking import HIDDEN

_ANY = re.compile(r"[}:]`|\)= *$|@eq-|\{[{%][<% ]*(?:figure|relref|ref|m|math)\b", re.MULTILINE)
_ROLE = re.compile(
    rf"""(?-x:{HIDDEN})
    | (?:\{{(?P<myst>[a-z][a-z:_-]*+)\}}|(?<![\w:]):(?P<rst>[a-z_]++):)`(?P<content>[^`\n]++)`
    | ^\((?P<target>[\w:.-]++)\)=\ *$
    | (?P<tab_end>^:end_tab:)
    | (?<!`)(?P<ticks>`++)[^\n]*?(?P=ticks)
    | (?<![A-Za-z0-9])@(?P<equation>eq-[\w-]*[A-Za-z0-9])
    | \{{\{{[<%]\ *figure\ (?P<figure>[^<>]{{0,2000}}?)/?[>%]\}}\}}
    | \{{\{{[<%]\ *(?:rel)?ref\ +"(?P<page>[^"\n]*+)"\ *[>%]\}}\}}
    | \{{%\ *(?P<maths>m|em|math|endmath)\ *%\}}""",
    re.VERBOSE | re.MULTILINE | re.ASCII,
)
_TITLED = re.compile(r"(.*?) *<([^<>]+)>")
_SETTING = re.compile(r'(\w+)="([^"]*)"')
_DELIMITERS = {"m": r"\(", "em": r"\)", "math": "$$", "endmath": "$$"}


def with_roles_as_markdown(text: str) -> str:
    return _ROLE.sub(_as_markdown, text) if _ANY.search(text) else text


def _as_markdown(found: re.Match[str]) -> str:
    if found["content"]:
        return _role(found["myst"] or found["rst"], found["content"]) or found[0]
    if found["target"]:
        return _role("label", found["target"])
    if found["page"]:
        return found["page"]
    if found["equation"]:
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
