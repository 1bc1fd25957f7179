r"""Maths inside `\text`, which math-core refuses."""

import re

from app.course.maths.macros import argument

_TEXT = re.compile(r"\\(text(?:rm|bf|it|sf|tt)?) *(?=\{)")
_GREEK = (
    "alpha|beta|gamma|delta|epsilon|zeta|eta|theta|kappa|lambda|mu|nu|xi|pi|rho|sigma|tau|phi|chi"
    "|psi|omega|Gamma|Delta|Theta|Lambda|Sigma|Phi|Omega"
)
_MATHS = re.compile(
    rf"((?<!\\)\$.*?(?<!\\)\$|\\\(.*?\\\)|\\(?:{_GREEK}|times|cdot|[lg]eq?|pm|to)(?![A-Za-z])"
    r"|\\(?:eqref|ref|math[a-z]+)\{[^{}]*\})",
    re.DOTALL,
)
_DELIMITERS = re.compile(r"\A(?:\$|\\\()|(?:\$|\\\))\Z")


def with_maths_out_of_text(tex: str) -> str:
    r"""`\text{if $x$ is}` becomes `\text{if }x\text{ is}`."""
    position = 0
    while command := _TEXT.search(tex, position):
        text, end = argument(tex, command.end())
        pieces = [
            f"{_DELIMITERS.sub('', piece)} " if index % 2 else _as_text(command[1], piece)
            for index, piece in enumerate(_MATHS.split(text))
        ]
        rewritten = f"{{{''.join(pieces)}}}" if pieces[1:] else pieces[0]
        tex = tex[: command.start()] + rewritten + tex[end:]
        position = command.end()
    return tex


def _as_text(command: str, words: str) -> str:
    escaped = re.sub(r"(?<!\\)([_&%#])", r"\\\1", words.replace("\\\\", " "))
    return rf"\{command}{{{escaped}}}"
