r"""Tells a formula from a price or a bracket: `$…$`, `$$…$$`, `\(…\)`, `\[…\]`, `\begin{…}`."""

import re

_LINE_BREAK = r"\n(?![ \t>]*(?:\n|\#+ |```))"
_INLINE_BREAK = r"\n(?![ \t>]*(?:\n|\#+ |```|\||[-*] [^\W\d]{3}|\d+\. ))"
_TEXT = r"\\(?:text[a-z]*|[mh]box|tag) *\{(?:[^{}\n]|\{[^{}\n]*+\})*+\}"
_DOUBLE = re.compile(rf"\$\$((?:[^$\\\n]++|\\.|\\|\$(?!\$)|{_LINE_BREAK})*+)\$\$")
# Between lines of their own, if there is no sentence: that would follow a $$ left unclosed.
_WORDS = r"(?<![\\\w])[^\W\d_]{2,}+ [^\W\d_]{2,}+ [^\W\d_]|[\u0590-\u08ff\u3000-\u9fff]|\n[ >]*#"
_SPACED = re.compile(rf"\$\$(?= *\n)((?:{_TEXT}|(?!{_WORDS})[^$`]){{1,4000}}+)(?<=[\n >])\$\$")
# Quarto's, d2l's and MyST's ways to label an equation.
_LABEL = re.compile(
    r" *\{#(eq[\w:-]+)\}|\s*:eqlabel:`([^`\n]+)`"
    r"|(?<=[\n ]\$\$) *\(([A-Za-z]\w*[_:-][\w:-]+|[a-z]+\d+)\)(?= *$)",
    re.M,
)
_SINGLE = re.compile(rf"\$((?:[^$\\\n`]++|{_TEXT}|\\.|\\|{_INLINE_BREAK})++)\$")
_BACKTICKED = re.compile(r"\$`([^`\n]+)`\$")
# kramdown doubles the backslash.
_BRACKETED = re.compile(
    rf"(\\\\?)([(\[])((?:[^\\\n]++|(?!\1[()\[\]])\\.|\\(?=\n)|{_LINE_BREAK})*+)\1[)\]]"
)
_DOUBLED = re.compile(r"\\\\(?=[{}|,;!])")
_ENVIRONMENT = re.compile(
    r"\\begin\{((?:equation|align|alignat|gather|multline|eqnarray|displaymath)\*?)\}"
    rf"(?:[^\\\n]++|\\(?!(?:begin|end)\{{\1\}})|{_LINE_BREAK})*+\\end\{{\1\}}"
)
_REFERENCE = re.compile(r"\\(?:eq)?ref\{[^{}\n]*\}")
_LOOKS_LIKE_TEX = re.compile(r"[\\^_={]")
# What lies between a price and the next dollar sign.
_AFTER_PRICE = re.compile(
    r" ?\d.*(?:[\u0590-\u08ff\u3000-\u9fff]|(?:\s[^\W\d]{2}|\s\|).*[\s(]\Z)", re.S
)


def match_formula(text: str, start: int, *, starts_line: bool) -> tuple[str, int, bool] | None:
    """The TeX that opens at `start`, where it ends, and whether it may be set on its own line."""
    if text[start] == "$":
        found = _DOUBLE.match(text, start) or (_SPACED.match(text, start) if starts_line else None)
        if found and (label := _LABEL.match(text, found.end())):
            return rf"\label{{{label[label.lastindex or 0]}}}{found[1]}", label.end(), True
        if found:
            return found[1], found.end(), True
        found = _BACKTICKED.match(text, start) or _SINGLE.match(text, start)
        return (found[1], found.end(), False) if found and not _is_stray(found) else None
    if found := _ENVIRONMENT.match(text, start):
        return found[0], found.end(), True
    if found := _REFERENCE.match(text, start):
        return found[0], found.end(), False
    if found := _BRACKETED.match(text, start):
        square = found[2] == "["
        # \[1\] is how markdown escapes a citation.
        alone = starts_line and text[found.end() : found.end() + 1] in "\n"
        if not square or alone or _LOOKS_LIKE_TEX.search(found[3]):
            tex = _DOUBLED.sub(r"\\", found[3]) if found[1] == "\\\\" else found[3]
            return tex, found.end(), square
    return None


def _is_stray(found: re.Match[str]) -> bool:
    tex, text = found[1], found.string
    before, after = text[found.start() - 1 : found.start()], text[found.end() : found.end() + 1]
    if tex[0].isdigit() and after.isdigit():  # $3 and $8
        return True
    if _LOOKS_LIKE_TEX.search(tex):
        return False
    opens_another = after == "\\" or (after.isascii() and after.isalnum())
    return (
        tex.isspace()
        or bool(_AFTER_PRICE.match(tex))  # $5 for each $x$
        or (tex[-1] in " /:" and tex[0] != " " and opens_another)  # $HOME and $PATH
        or (before.isascii() and before.isalnum() and tex[0] in " ,.)")  # 5$ or 6$
    )
