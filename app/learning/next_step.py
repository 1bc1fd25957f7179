"""The one thing that is most worth doing now."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from app.learning.mastery import Mastery
from app.learning.mistakes import Recurring

MISTAKES_WORTH_A_ROUND = 5


@dataclass(frozen=True, slots=True)
class NextStep:
    kind: Literal["read", "review", "redo", "practise", "exam"]
    skill: str | None = None  # to practise, or to review first
    count: int = 0  # of skills to review, or of mistakes to redo
    misconception: str | None = None  # that the practice is meant to cure


def next_step(
    mastery: Mapping[str, Mastery],
    due: Sequence[str],
    misconceptions: Sequence[Recurring],
    mistakes: int,
) -> NextStep:
    """Keep what is fading, mend what is wrong, learn what is left, and then sit a mock exam."""
    if due:
        return NextStep("review", due[0], len(due))
    for each in misconceptions:
        if not each.overcome and each.skill in mastery:
            return NextStep("practise", each.skill, misconception=each.misconception)
    all_secure = all(each.secure for each in mastery.values())
    if mistakes >= (1 if all_secure else MISTAKES_WORTH_A_ROUND):
        return NextStep("redo", count=mistakes)
    if not all_secure:
        return NextStep("practise", skill_to_practise(mastery))
    return NextStep("exam" if mastery else "read")


def skill_to_practise(mastery: Mapping[str, Mastery]) -> str:
    """The first skill begun and not secure, else the first new one, else the weakest."""
    for stage in ("learning", "new"):
        for skill, each in mastery.items():
            if each.stage == stage:
                return skill
    return min(mastery, key=lambda skill: mastery[skill].level)
