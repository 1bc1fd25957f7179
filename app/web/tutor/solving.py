"""Working through one problem. Pages and JSON calls run these same transactions."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from random import Random

from app.exercises.contract import Problem
from app.exercises.grading import Grade, grade
from app.exercises.registry import EXERCISES
from app.language.messages import Message
from app.language.reading import MAX_LENGTH
from app.learning.mastery import Mastery, mastery_by_skill
from app.store import attempts, problems
from app.store.database import Connection
from app.store.problems import Posed, Source
from app.web.errors import Refusal

MOST_ANSWERS = 200  # different ones, to one problem
_DRAWS = 5

NOT_YOURS = Message(
    "This is not in your record. It may belong to another browser, or cookies may be blocked."
)


@dataclass(frozen=True)
class Work:
    """A problem, and how far the student has come with it."""

    posed: Posed
    marks: list[bool]
    mastery: Mastery

    @cached_property
    def problem(self) -> Problem:
        return problem_of(self.posed)

    @property
    def closed(self) -> bool:
        return _closed(self.posed, self.marks)

    @property
    def grade(self) -> Grade | None:
        return grade(self.problem.key, self.posed.draft) if self.posed.draft else None


def problem_of(posed: Posed) -> Problem:
    return EXERCISES[str(posed.skill)].problem(posed.givens)


def as_draft(text: str) -> str:
    """Bounded, and still too long to read if it was."""
    return text.strip()[: MAX_LENGTH + 1]


def pose(connection: Connection, student: int, skill: str, source: Source, now: datetime) -> Posed:
    previous = problems.latest(connection, student)
    for _ in range(_DRAWS):  # some skills have so few problems that a draw often repeats the last
        givens = EXERCISES[skill].generate(Random())
        if not previous or givens != previous.givens:
            break
    posed = problems.generated(skill, givens, source)
    problems.add(connection, student, [posed], now)
    return posed


def work_on(connection: Connection, student: int, problem_id: str) -> Work:
    posed = _own(connection, student, problem_id)
    history = attempts.history(connection, student, posed.skill)
    mastery = mastery_by_skill(history).get(str(posed.skill), Mastery())
    return Work(posed, _marks(connection, posed), mastery)


def answer(
    connection: Connection, student: int, problem_id: str, text: str, language: str, now: datetime
) -> Grade:
    posed, text = _own(connection, student, problem_id), as_draft(text)
    marks = _marks(connection, posed)
    if len(marks) >= MOST_ANSWERS:
        raise Refusal(409, Message("This problem has had too many answers. Try another."))
    graded = grade(problem_of(posed).key, text)
    if not any(marks):
        problems.change(connection, posed, draft=text)
    if graded.verdict != "unreadable":
        unaided = not (marks or posed.hints or posed.revealed)
        given = as_answer(posed, text, graded, unaided=unaided, language=language, at=now)
        attempts.record(connection, student, given)
    return graded


def as_answer(
    posed: Posed, text: str, graded: Grade, *, unaided: bool, language: str, at: datetime
) -> attempts.Answer:
    return attempts.Answer(
        source=posed.source,
        item=posed.item,
        problem_id=posed.id,
        skill=posed.skill,
        text=text,
        correct=graded.verdict == "correct",
        misconception=graded.misconception,
        unaided=unaided,
        language=language,
        at=at,
    )


def show_hint(connection: Connection, student: int, problem_id: str, number: int) -> None:
    """The request names the hint that it wants, so a double click shows only one."""
    posed = _own(connection, student, problem_id)
    if number == posed.hints + 1 <= len(problem_of(posed).hints):
        problems.change(connection, posed, hints=number)


def reveal(
    connection: Connection, student: int, problem_id: str, language: str, now: datetime
) -> None:
    """Giving up before any try counts as a blank wrong answer: the skill was not there."""
    posed = problems.change(connection, _own(connection, student, problem_id), revealed=True)
    if not _marks(connection, posed):
        blank = as_answer(posed, "", Grade("wrong"), unaided=False, language=language, at=now)
        attempts.record(connection, student, blank)


def is_closed(connection: Connection, student: int, problem_id: str) -> bool:
    posed = _own(connection, student, problem_id)
    return _closed(posed, _marks(connection, posed))


def _closed(posed: Posed, marks: list[bool]) -> bool:
    return posed.revealed or any(marks)


def _marks(connection: Connection, posed: Posed) -> list[bool]:
    return attempts.marks(connection, [posed.id])[posed.id]


def _own(connection: Connection, student: int, problem_id: str) -> Posed:
    posed = problems.find(connection, student, problem_id)
    # An exam's problems are answered in the exam, and give no feedback here.
    if posed is None or posed.exam_id:
        raise Refusal(404, NOT_YOURS)
    return posed
