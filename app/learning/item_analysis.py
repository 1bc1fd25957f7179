"""How a question or a skill behaves in a class. A figure is None where too few students give it."""

from collections.abc import Sequence
from math import sqrt
from statistics import correlation, fmean
from typing import NamedTuple

ENOUGH_FOR_SHARES = 5  # students
ENOUGH_FOR_DISCRIMINATION = 20
ENOUGH_TO_COMPARE = 10  # in the language, and in the others together
ENOUGH_OTHER_WORK = 4  # first tries, before they say how strong a student is

WEAK_DISCRIMINATION = 0.1
# A course makes about a hundred comparisons, so two standard errors would raise false alarms.
SUSPECT_GAP = 0.2
SUSPECT_STANDARD_ERRORS = 3


class Result(NamedTuple):
    """One student on one question or skill."""

    score: float  # the share of first tries that were right: 0 or 1 for a question
    rest: float | None  # the same over all their other work
    language: str


def result(tried: int, right: int, all_tried: int, all_right: int, language: str) -> Result:
    """The item is taken out of the rest, with which it would otherwise correlate by itself."""
    others = all_tried - tried
    rest = (all_right - right) / others if others >= ENOUGH_OTHER_WORK else None
    return Result(right / tried, rest, language)


def share_right(results: Sequence[Result]) -> float | None:
    """The classical index of difficulty: the lower, the harder."""
    return fmean([each.score for each in results]) if len(results) >= ENOUGH_FOR_SHARES else None


def discrimination(results: Sequence[Result]) -> float | None:
    """The correlation of the score with the rest: for a question, the corrected point-biserial."""
    scores = [each.score for each in results if each.rest is not None]
    rests = [each.rest for each in results if each.rest is not None]
    if len(scores) < ENOUGH_FOR_DISCRIMINATION or len(set(scores)) == 1 or len(set(rests)) == 1:
        return None
    return correlation(scores, rests)


def is_suspect(results: Sequence[Result], language: str) -> bool:
    """Whether readers of this language fall behind here by more than they do on other work."""
    own: list[float] = []
    others: list[float] = []
    for each in results:
        if each.rest is not None:
            (own if each.language == language else others).append(each.score - each.rest)
    if min(len(own), len(others)) < ENOUGH_TO_COMPARE:
        return False
    gap = fmean(others) - fmean(own)
    # Pooled over both groups, since a small group that happens to agree has no variance of its own.
    variance = (_squares(own) + _squares(others)) / (len(own) + len(others) - 2)
    error = sqrt(variance * (1 / len(own) + 1 / len(others)))
    return gap >= max(SUSPECT_GAP, SUSPECT_STANDARD_ERRORS * error)


def _squares(values: Sequence[float]) -> float:
    mean = fmean(values)
    return sum((value - mean) ** 2 for value in values)
