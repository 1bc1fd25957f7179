"""Pairs the lines that open and close fences of backticks, tildes and colons."""

import re

FENCE = re.compile(r"( *(?:(?:[-*+]|\d+[.)]) +)?)(`{3,}+(?!.*`)|~{3,}+|:{3,}+) *(.*)")
_COMMENT_EDGE = re.compile(r"(?<!`)<!--|-->")


def block_ends(lines: list[str]) -> dict[int, int]:
    """The last line of each fence and each comment of several lines, by its first.

    Colons nest whatever their length, as in Pandoc, and are text if they are never closed.
    Code and comments that are never closed end at `len(lines)`.
    """
    ends: dict[int, int] = {}
    open_divs: list[int] = []
    start = 0
    while start < len(lines):
        end, fence = start, FENCE.fullmatch(lines[start].rstrip())
        later = range(start + 1, len(lines))
        if fence and fence[2][0] != ":":
            end = ends[start] = next((i for i in later if closes(lines[i], fence[2])), len(lines))
        elif _COMMENT_EDGE.findall(lines[start])[-1:] == ["<!--"]:
            end = ends[start] = next((i for i in later if "-->" in lines[i]), len(lines))
        elif fence and fence[3]:
            open_divs.append(start)
        elif fence and open_divs:
            ends[open_divs.pop()] = start
        start = end + 1
    return ends


def closes(line: str, marker: str) -> bool:
    return line.lstrip().startswith(marker) and not line.strip().strip(marker[0])
