"""Typesets the formulas of one page, which share their macros and equation numbers."""

import re
from collections.abc import Mapping
from itertools import accumulate

from math_core import LatexToMathML

from app.course.limits import MAX_NESTING, TOO_DEEP
from app.course.maths.common import COMMON_MACROS
from app.course.maths.dialect import in_dialect
from app.course.maths.macros import Macro, Macros
from app.course.maths.references import numbers_in, resolved, with_open_references
from app.course.maths.styles import with_classes
from app.language.messages import InputError

_COMMENT = re.compile(r"(?<![\\\d])%.*(?=\n)")


class Typesetter:
    def __init__(self, macros: Mapping[str, Macro], language: str) -> None:
        self._macros = Macros({**COMMON_MACROS, **macros})
        self._prefix = f"equation-{language}-"
        self._numbers: dict[str, str] = {}
        self._converter = LatexToMathML(
            allow_unreliable_rendering=True, fancy_error=False, id_prefix=self._prefix
        )

    def mathml(self, tex: str, *, display: bool) -> str:
        """Empty for a formula that only defines macros. Raises `InputError` or `LatexError`."""
        if "%" in tex:
            # On a formula's last line, % is a percentage that would otherwise vanish unseen.
            tex = re.sub(r"(?<!\\)%", r"\\%", _COMMENT.sub("", tex))
        tex = self._macros.expand(tex)
        if not tex.strip():
            return ""
        if tex.count("{") > MAX_NESTING:
            _refuse_deep_nesting(tex)
        tex = with_open_references(in_dialect(tex, display=display))
        mathml = with_classes(self._converter.convert_with_global_state(tex, displaystyle=display))
        self._numbers |= numbers_in(mathml)
        return mathml

    def with_references(self, mathml: str) -> tuple[str, list[str]]:
        """To the equations typeset so far. Also returns the labels that none of them has."""
        return resolved(mathml, self._numbers, self._prefix)


def _refuse_deep_nesting(tex: str) -> None:
    """math-core recurses, and a stack overflow there would end the whole server."""
    steps = ((token == "{") - (token == "}") for token in re.findall(r"\\.|[{}]", tex))
    if max(accumulate(steps), default=0) > MAX_NESTING:
        raise InputError(TOO_DEEP)
