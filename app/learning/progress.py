"""Where one student stands."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime

from app.learning.attempts import Attempt, first_tries_by_skill
from app.learning.mastery import Mastery, mastery_of
from app.learning.mistakes import Recurring, recurring, to_redo
from app.learning.next_step import NextStep, next_step
from app.learning.review import due_now, has_round_ahead, schedule


@dataclass(frozen=True, slots=True)
class Progress:
    mastery: Mapping[str, Mastery]  # of each of the course's skills, in its order
    schedule: Mapping[str, datetime]
    due: tuple[str, ...]
    misconceptions: tuple[Recurring, ...]
    mistakes: tuple[Attempt, ...]
    next_step: NextStep
    round_ahead: bool  # of every skill, before the exam


def progress(
    attempts: Sequence[Attempt],
    skills: Sequence[str],
    now: datetime,
    exam_date: date | None = None,
    can_be_asked: Callable[[Attempt], bool] = lambda _: True,
) -> Progress:
    """What has left the course still counts towards mastery, but cannot be redone."""
    tries = first_tries_by_skill(attempts)
    mastery = {skill: mastery_of(tries.get(skill, ())) for skill in skills}
    dates = schedule(tries, skills, now, exam_date)
    due = due_now(dates, now)
    misconceptions = recurring(attempts)
    mistakes = tuple(filter(can_be_asked, to_redo(attempts)))
    step = next_step(mastery, due, misconceptions, len(mistakes)) if attempts else NextStep("read")
    round_ahead = has_round_ahead(exam_date, now)
    return Progress(mastery, dates, due, misconceptions, mistakes, step, round_ahead)
