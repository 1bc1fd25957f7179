r"""`\eqref` and `\ref`, resolved once the whole page is typeset so that they may point ahead."""

import re
from html import escape

_COMMAND = re.compile(r"\\(label|eqref|ref) *\{([^{}]*)\}")
_NUMBER = re.compile(r' id="([^"]*)"><mtext>\(?(.*?)\)?</mtext>')
_REFERENCE = re.compile(r'<a href="#([^"]*)\.(eqref|ref)">\(\?\?\)</a>')
_ESCAPE = re.compile(r":([0-9a-f]+):")


def with_open_references(tex: str) -> str:
    """math-core takes only ASCII labels, and leaves open a reference to one it has not seen."""

    def rewritten(found: re.Match[str]) -> str:
        label = re.sub(r"[^A-Za-z0-9-]", lambda sign: f":{ord(sign[0]):x}:", found[2].strip())
        return rf"\label{{{label}}}" if found[1] == "label" else rf"\eqref{{{label}.{found[1]}}}"

    return _COMMAND.sub(rewritten, tex)


def numbers_in(mathml: str) -> dict[str, str]:
    """Each labelled equation's number, by its id."""
    return dict(_NUMBER.findall(mathml))


def resolved(mathml: str, numbers: dict[str, str], prefix: str) -> tuple[str, list[str]]:
    """With the labels that no equation has. Each of those is shown in place of a number."""
    unknown = []

    def link(found: re.Match[str]) -> str:
        brackets = "({})" if found[2] == "eqref" else "{}"
        if found[1] in numbers:
            return f'<a href="#{found[1]}">{brackets.format(numbers[found[1]])}</a>'
        unknown.append(
            _ESCAPE.sub(lambda code: chr(int(code[1], 16)), found[1].removeprefix(prefix))
        )
        return brackets.format(escape(unknown[-1]))

    return _REFERENCE.sub(link, mathml), unknown
