"""Composes a mock exam, times it and reports on it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import cycle, islice
from random import Random
from typing import Literal, NamedTuple

LENGTH = 12
QUESTIONS = 3  # of those, from the lectures, where the course has generated skills too
MOST_OF_ONE_SKILL = 3
TIME_FOR = {"skill": timedelta(minutes=3), "question": timedelta(minutes=1)}


class ExamItem(NamedTuple):
    kind: Literal["skill", "question"]
    id: str


class Score(NamedTuple):
    right: int
    answered: int
    asked: int

    @property
    def share(self) -> float:
        return self.right / self.asked if self.asked else 0.0


@dataclass(frozen=True, slots=True)
class Report:
    total: Score
    by_skill: Mapping[str | None, Score]  # weakest first; None is the questions with no skill


def compose(skills: Sequence[str], questions: Sequence[str], rng: Random) -> tuple[ExamItem, ...]:
    """No question comes twice, and no skill comes again before each has come once."""
    most_problems = MOST_OF_ONE_SKILL * len(skills)
    picked = rng.sample(questions, min(len(questions), max(QUESTIONS, LENGTH - most_problems)))
    problems = min(LENGTH - len(picked), most_problems)
    shuffled = rng.sample(skills, len(skills))
    items = [ExamItem("skill", skill) for skill in islice(cycle(shuffled), problems)]
    items += (ExamItem("question", question) for question in picked)
    rng.shuffle(items)
    return tuple(items)


def time_allowed(items: Iterable[ExamItem]) -> timedelta:
    return sum((TIME_FOR[item.kind] for item in items), timedelta())


def time_left(deadline: datetime, now: datetime) -> timedelta:
    return max(deadline - now, timedelta())


def report(marks: Sequence[tuple[str | None, bool | None]]) -> Report:
    """From each item's skill, and whether it was right: None where it was left blank."""
    by_skill = {
        skill: _score([mark for other, mark in marks if other == skill]) for skill, _ in marks
    }
    weakest_first = sorted(by_skill.items(), key=lambda pair: pair[1].share)
    return Report(_score([mark for _, mark in marks]), dict(weakest_first))


def _score(marks: Sequence[bool | None]) -> Score:
    return Score(marks.count(True), len(marks) - marks.count(None), len(marks))
