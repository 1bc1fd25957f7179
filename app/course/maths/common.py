"""Commands that math-core lacks, and shorthands so usual that notes take them for granted."""

from app.course.maths.macros import Macro

_IGNORED = (
    *("tiny", "scriptsize", "footnotesize", "small", "normalsize", "large", "Large", "LARGE"),
    *("huge", "Huge", "nobreak", "nolinebreak", "allowbreak", "displaylimits", "relax"),
    *("protect", "hfill", "centering", "boldmath", "unboldmath", "-", "/"),
)
_TRANSPARENT = ("ensuremath", "mathclap", "mathllap", "mathrlap", "mathnormal", "vcenter")
_TEXT = ("mbox", "hbox", "textnormal", "textup", "textmd", "clap", "llap", "rlap", "emph")
_FUNCTIONS = (
    *("sgn", "sign", "tr", "Tr", "trace", "diag", "rank", "softmax", "Var", "Cov"),
    *("sech", "csch", "arccot", "arcsinh"),
)
_COLOURS = ("red", "green", "blue", "orange", "pink", "purple", "gray")
_BODIES = {
    **dict.fromkeys(_IGNORED, ""),
    **dict.fromkeys(_TRANSPARENT, "{#1}"),
    **dict.fromkeys(_TEXT, r"\text{#1}"),
    **dict.fromkeys(("pmb", "vect", "matr"), r"\boldsymbol{#1}"),
    **dict.fromkeys(("mathbbm", "mathds"), r"\mathbb{#1}"),
    **dict.fromkeys(("nicefrac", "sfrac"), "{}^{#1}/_{#2}"),
    **dict.fromkeys(("newline", "cr"), r"\\"),
    **dict.fromkeys(("dotsb", "dotsm", "dotsi"), r"\cdots"),
    **dict.fromkeys(("dotsc", "dotso", "hdots", "mathellipsis"), r"\ldots"),
    **dict.fromkeys(("centerdot", "sdot"), r"\cdot"),
    **dict.fromkeys(("href", "colorbox", "style", "class", "cssId"), "{#2}"),
    **{name: rf"\operatorname{{{name}}}" for name in _FUNCTIONS},
    **{name: rf"\textcolor{{{name}}}{{#1}}" for name in _COLOURS},
    **{name: rf"\text{{{name}}}" for name in ("TeX", "LaTeX", "KaTeX")},
    **{name: rf"\mathbb{{{name}}}" for name in "RNZQCEV"},
    "argmin": r"\operatorname*{arg\,min}",
    "argmax": r"\operatorname*{arg\,max}",
    "*": "*",  # escaped for a markdown parser
    "and": r"\land",
    "or": r"\lor",
    "part": r"\partial",
    "qed": r"\square",
    "cancelto": r"\overset{#1}{\cancel{#2}}",
    "eqalign": r"\begin{aligned}#1\end{aligned}",
    "displaylines": r"\begin{gathered}#1\end{gathered}",
    "matrix": r"\begin{matrix}#1\end{matrix}",
    "cases": r"\begin{cases}#1\end{cases}",
    "bold": r"\mathbf{#1}",
    "d": r"\mathrm{d}",
    "fbox": r"\boxed{\text{#1}}",
    "norm": r"\left\lVert #1\right\rVert",
    "abs": r"\left\lvert #1\right\rvert",
    "substack": r"\begin{subarray}{c}#1\end{subarray}",
    "pmatrix": r"\begin{pmatrix}#1\end{pmatrix}",
    "enskip": r"\enspace",
    "intop": r"\int",
    "smallsetminus": r"\setminus",
    "shortmid": r"\mid",
    "thicksim": r"\sim",
    "thickapprox": r"\approx",
    "varpropto": r"\propto",
}

COMMON_MACROS = {name: Macro.of(body) for name, body in _BODIES.items()} | {
    "smash": Macro.of("{#2}", default=""),
    "textcolor": Macro.of(r"{\color[#1]{#2}#3}", default=""),
    "bbox": Macro.of("{#2}", default=""),
    "require": Macro("", 1),
    "vspace": Macro("", 1),
}
