"""Where one student stands."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime

from app.learning.attempts import Attempt
from app.learning.mastery import Mastery, mastery_by_skill
from app.learning.mistakes import Recurring, recurring, to_redo
from app.learning.next_step import NextStep, next_step
from app.learning.review import due_now, schedule


@dataclass(frozen=True, slots=True)
class Progress:
    mastery: Mapping[str, Mastery]  # of each of the course's skills, in its order
    schedule: Mapping[str, datetime]
    due: tuple[str, ...]
    misconceptions: tuple[Recurring, ...]
    mistakes: tuple[Attempt, ...]
    next_step: NextStep


def progress(
    attempts: Sequence[Attempt], skills: Sequence[str], now: datetime, exam_date: date | None = None
) -> Progress:
    tried = mastery_by_skill(attempts)
    mastery = {skill: tried.get(skill, Mastery()) for skill in skills}
    dates = schedule(attempts, skills, now, exam_date)
    due = due_now(dates, now)
    misconceptions = recurring(attempts)
    mistakes = to_redo(attempts)
    step = next_step(mastery, due, misconceptions, len(mistakes)) if attempts else NextStep("read")
    return Progress(mastery, dates, due, misconceptions, mistakes, step)
