"""What has been put to a student. Every look-up names the student, so none finds another's."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from datetime import datetime
from typing import Any, Literal

from sqlalchemy import Connection, bindparam, insert, select, update

from app.exercises.contract import Givens
from app.store.tables.tutoring import problems

Source = Literal["practice", "review", "redo", "exam", "lecture"]

_GENERATED = "problem/"


@dataclass(frozen=True)
class Posed:
    """A generated problem or, in an exam, a lecture question."""

    id: str
    item: str
    skill: str | None
    source: Source
    givens: Givens
    question_version: str | None = None
    exam_id: str | None = None
    hints: int = 0  # shown so far
    revealed: bool = False  # the solution
    withdrawn: bool = False  # from the score: the question was edited or removed in mid-exam
    draft: str = ""  # the answer as last typed


_OWN = select(*(problems.c[field.name] for field in fields(Posed))).where(
    problems.c.student_id == bindparam("student")
)
_ONE = _OWN.where(problems.c.id == bindparam("id"))
_LATEST = _OWN.order_by(problems.c.created_at.desc()).limit(1)
_OF_EXAM = _OWN.where(problems.c.exam_id == bindparam("exam")).order_by(problems.c.position)
_CHANGE = update(problems).where(problems.c.id == bindparam("changed"))


def new_id() -> str:
    return secrets.token_hex(8)


def generated(skill: str, givens: Givens, source: Source) -> Posed:
    problem_id = new_id()
    return Posed(problem_id, _GENERATED + problem_id, skill, source, givens)


def is_generated(item: str) -> bool:
    return item.startswith(_GENERATED)


def add(connection: Connection, student: int, posed: Sequence[Posed], now: datetime) -> None:
    rows = [
        vars(each) | {"student_id": student, "position": position, "created_at": now}
        for position, each in enumerate(posed)
    ]
    connection.execute(insert(problems), rows)


def find(connection: Connection, student: int, problem_id: str) -> Posed | None:
    row = connection.execute(_ONE, {"student": student, "id": problem_id}).first()
    return Posed(*row) if row else None


def afresh(connection: Connection, student: int, item: str) -> Posed | None:
    """The same numbers as an earlier problem, with nothing shown or typed yet."""
    first = find(connection, student, item.removeprefix(_GENERATED))
    return first and Posed(new_id(), item, first.skill, "redo", first.givens)


def latest(connection: Connection, student: int) -> Posed | None:
    row = connection.execute(_LATEST, {"student": student}).first()
    return Posed(*row) if row else None


def of_exam(connection: Connection, student: int, exam_id: str) -> list[Posed]:
    rows = connection.execute(_OF_EXAM, {"student": student, "exam": exam_id})
    return [Posed(*row) for row in rows]


def change(connection: Connection, posed: Posed, **values: Any) -> Posed:
    changed = replace(posed, **values)
    if changed != posed:
        connection.execute(_CHANGE, {"changed": posed.id, **values})
    return changed
