"""Mock exams. Their problems are in `problems`, and become attempts when the exam ends."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from sqlalchemy import Connection, func, insert, select, update

from app.store.tables.tutoring import attempts, exams, problems

_EXAM = select(*exams.c["id", "started_at", "ends_at", "language", "finished_at"])


@dataclass(frozen=True)
class Exam:
    id: str
    started_at: datetime
    ends_at: datetime
    language: str
    finished_at: datetime | None = None


@dataclass(frozen=True)
class Result:
    id: str
    started_at: datetime
    right: int
    asked: int


def add(connection: Connection, student: int, exam: Exam) -> None:
    connection.execute(insert(exams), vars(exam) | {"student_id": student})


def find(connection: Connection, student: int, exam_id: str) -> Exam | None:
    row = connection.execute(
        _EXAM.where(exams.c.student_id == student, exams.c.id == exam_id)
    ).first()
    return Exam(*row) if row else None


def unfinished(connection: Connection, student: int) -> Exam | None:
    query = _EXAM.where(exams.c.student_id == student, exams.c.finished_at.is_(None))
    row = connection.execute(query).first()
    return Exam(*row) if row else None


def overdue_students(connection: Connection, before: datetime) -> Sequence[int]:
    query = select(exams.c.student_id).where(
        exams.c.finished_at.is_(None), exams.c.ends_at < before
    )
    return connection.scalars(query).all()


def finish(connection: Connection, exam: Exam, at: datetime) -> Exam:
    connection.execute(update(exams).where(exams.c.id == exam.id).values(finished_at=at))
    return replace(exam, finished_at=at)


def results(connection: Connection, student: int, most: int = 20) -> list[Result]:
    """Newest first."""
    right, asked = (
        func.count().filter(each) for each in (attempts.c.correct, ~problems.c.withdrawn)
    )
    query = (
        select(exams.c.id, exams.c.started_at, right, asked)
        .join_from(exams, problems, problems.c.exam_id == exams.c.id)
        .outerjoin(attempts, attempts.c.problem_id == problems.c.id)
        .where(exams.c.student_id == student, exams.c.finished_at.is_not(None))
        .group_by(exams.c.id)
        .order_by(exams.c.started_at.desc())
        .limit(most)
    )
    return [Result(*row) for row in connection.execute(query)]
