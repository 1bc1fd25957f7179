"""Decides where the arithmetic in a sentence may break across lines."""

import re

from markupsafe import Markup

_FITS = 26  # characters on a phone's line
_TERM = r"[!-;=?-~−×ηλ²³¹⁰⁴-⁹ᴺ]+"
_FORMULA = re.compile(rf"{_TERM}(?: (?:[=≈+−×/]|&gt;) {_TERM})+")
_JOINTS = (re.compile(r" (?=[=≈&])"), re.compile(r" (?=[+−] )"))


def unbroken(html: Markup) -> Markup:
    """A formula too long for a line breaks before an equals sign or, failing that, a term."""
    return Markup(_FORMULA.sub(lambda formula: _glued(formula[0], *_JOINTS), html))


def _glued(formula: str, *joints: re.Pattern[str]) -> str:
    if len(formula) <= _FITS or not joints:
        return formula.replace(" ", "\N{NO-BREAK SPACE}")
    return " ".join(_glued(part, *joints[1:]) for part in joints[0].split(formula))
