"""When the instructor last asked the class to answer a question afresh."""

from datetime import datetime

from sqlalchemy import Connection, select

from app.store import properties
from app.store.tables.tutoring import attempts


def call(connection: Connection, question: str, now: datetime) -> None:
    properties.put(connection, f"vote/{question}", now.isoformat())


def is_owed(connection: Connection, student: int, question: str) -> bool:
    """Whether a vote has been called since this student last answered."""
    called = properties.get(connection, f"vote/{question}")
    if called is None:
        return False
    cast = select(attempts.c.id).where(
        attempts.c.student_id == student,
        attempts.c.item == question,
        attempts.c.at >= datetime.fromisoformat(called),
    )
    return connection.scalar(cast.limit(1)) is None
