"""Rewrites the TeX that MathJax and KaTeX accept into what math-core does."""

import re

from app.course.maths.macros import Macro, argument

_SIZES = "tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge"
_IGNORED = f"{_SIZES} nolinebreak allowbreak displaylimits relax protect hfill centering"
_OPERATORS = "argmin argmax"
_FUNCTIONS = "sgn sign tr Tr diag rank softmax Var Cov"

# Commands that math-core lacks, and shorthands so usual that notes take them for granted.
COMMON_MACROS = {
    **{name: Macro("") for name in _IGNORED.split()},
    **{name: Macro(rf"\operatorname*{{arg\,{name[3:]}}}") for name in _OPERATORS.split()},
    **{name: Macro(rf"\operatorname{{{name}}}") for name in _FUNCTIONS.split()},
    **{name: Macro(rf"\mathbb{{{name}}}") for name in "RNZQCE"},
    "smash": Macro.of("{#2}", default=""),
    "require": Macro("", 1),
    "vspace": Macro("", 1),
    "ensuremath": Macro.of("{#1}"),
    "mbox": Macro.of(r"\text{#1}"),
    "hbox": Macro.of(r"\text{#1}"),
    "fbox": Macro.of(r"\boxed{\text{#1}}"),
    "bold": Macro.of(r"\mathbf{#1}"),
    "pmb": Macro.of(r"\boldsymbol{#1}"),
    "vect": Macro.of(r"\boldsymbol{#1}"),
    "matr": Macro.of(r"\boldsymbol{#1}"),
    "mathbbm": Macro.of(r"\mathbb{#1}"),
    "mathds": Macro.of(r"\mathbb{#1}"),
    "norm": Macro.of(r"\left\lVert #1\right\rVert"),
    "abs": Macro.of(r"\left\lvert #1\right\rvert"),
    "nicefrac": Macro.of("{}^{#1}/_{#2}"),
    "sfrac": Macro.of("{}^{#1}/_{#2}"),
    "newline": Macro(r"\\"),
    "cr": Macro(r"\\"),
}

_ENVIRONMENTS = {"split": "aligned", "eqnarray": "align", "displaymath": "equation*"}
_ENVIRONMENT = re.compile(rf"\\(begin|end) *\{{({'|'.join(_ENVIRONMENTS)})(\*?)\}}")
_NUMBERED = re.compile(r"\\begin *\{(?:equation|align|alignat|gather|multline)\*?\}")
_ROW_SPACING = re.compile(r"\\\\\s*\[\s*-?[\d.]+\s*[a-z]{2}\s*\]")
_GROUPING_COMMA = re.compile(r"(?<![\d,.(\[{])\d{1,3}(?:,\d{3})+(?![\d,])")
_TEXT = re.compile(r"\\(text(?:rm|bf|it|sf|tt|normal)?) *(?=\{)")
_INNER_MATHS = re.compile(r"(?<!\\)\$(.*?)(?<!\\)\$|\\\((.*?)\\\)", re.DOTALL)
_TAG = re.compile(r"\\(tag\*?|label) *(?=\{)")
_STRUCTURE = re.compile(r"\\begin\b|\\end\b|\\.|[{}&]", re.DOTALL)


def in_dialect(tex: str, *, display: bool) -> str:
    if "," in tex:
        tex = _GROUPING_COMMA.sub(lambda number: number[0].replace(",", "{,}"), tex)
    if "\\" not in tex:
        return tex
    tex = _ENVIRONMENT.sub(lambda m: rf"\{m[1]}{{{_ENVIRONMENTS[m[2]]}{m[3]}}}", tex)
    tex = _with_maths_out_of_text(_ROW_SPACING.sub(r"\\\\", tex))
    if not _NUMBERED.search(tex):
        tex = _with_tags_as_text(tex)
    return _with_rows(tex) if display else tex


def _with_maths_out_of_text(tex: str) -> str:
    r"""`\text{if $x$ is}` becomes `\text{if }x\text{ is}`."""
    position = 0
    while command := _TEXT.search(tex, position):
        text, end = argument(tex, command.end())
        pieces = _INNER_MATHS.split(text)
        words = [re.sub(r"(?<!\\)([_&%#])", r"\\\1", piece) for piece in pieces[::3]]
        maths = [a or b or "" for a, b in zip(pieces[1::3], pieces[2::3], strict=True)]
        rewritten = "".join(
            rf"\{command[1]}{{{word}}}{formula}"
            for word, formula in zip(words, [*maths, ""], strict=True)
        )
        tex = tex[: command.start()] + (f"{{{rewritten}}}" if maths else rewritten) + tex[end:]
        position = command.end()
    return tex


def _with_tags_as_text(tex: str) -> str:
    r"""math-core takes `\tag` and `\label` only in a numbered environment."""
    tags = ""
    while command := _TAG.search(tex):
        name, end = argument(tex, command.end())
        label = {"tag": rf"\qquad\text{{({name})}}", "tag*": rf"\qquad\text{{{name}}}"}
        written = _with_maths_out_of_text(label.get(command[1], ""))
        in_row = "\\\\" in tex
        tex = tex[: command.start()] + (written if in_row else "") + tex[end:]
        tags += "" if in_row else written
    return tex + tags


def _with_rows(tex: str) -> str:
    r"""`\\` and `&` outside any environment make rows and columns."""
    if "\\\\" not in tex:
        return tex
    depth = 0
    outermost = set()
    for token in _STRUCTURE.findall(tex):
        depth += (token in ("{", r"\begin")) - (token in ("}", r"\end"))
        if not depth:
            outermost.add(token)
    if "\\\\" not in outermost:
        return tex
    name = "aligned" if "&" in outermost else "gathered"
    return f"\\begin{{{name}}}{tex}\n\\end{{{name}}}"
