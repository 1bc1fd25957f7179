"""Students, their problems, exams and attempts."""

import secrets

from alembic import op
from sqlalchemy import JSON, Boolean, Column, DateTime, ForeignKey, Index, Integer, Text

revision = "0001"
down_revision = None


def _student() -> Column[int]:
    return Column(
        "student_id", Integer, ForeignKey("students.id", ondelete="CASCADE"), nullable=False
    )


def upgrade() -> None:
    properties = op.create_table(
        "properties",
        Column("name", Text, primary_key=True),
        Column("value", Text, nullable=False),
    )
    op.bulk_insert(properties, [{"name": "site", "value": secrets.token_hex(4)}])
    op.create_table(
        "students",
        Column("id", Integer, primary_key=True),
        Column("recovery_hash", Text, unique=True),
        Column("created_at", DateTime, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "devices",
        Column("token_hash", Text, primary_key=True),
        _student(),
        Column("created_at", DateTime, nullable=False),
        Index("devices_by_student", "student_id"),
    )
    op.create_table(
        "exams",
        Column("id", Text, primary_key=True),
        _student(),
        Column("started_at", DateTime, nullable=False),
        Column("ends_at", DateTime, nullable=False),
        Column("language", Text, nullable=False),
        Column("finished_at", DateTime),
        Index("exams_by_student", "student_id"),
    )
    op.create_table(
        "problems",
        Column("id", Text, primary_key=True),
        _student(),
        Column("item", Text, nullable=False),
        Column("skill", Text),
        Column("givens", JSON, nullable=False),
        Column("question_version", Text),
        Column("source", Text, nullable=False),
        Column("hints", Integer, nullable=False),
        Column("revealed", Boolean, nullable=False),
        Column("exam_id", Text, ForeignKey("exams.id", ondelete="CASCADE")),
        Column("position", Integer),
        Column("withdrawn", Boolean, nullable=False),
        Column("draft", Text, nullable=False),
        Column("created_at", DateTime, nullable=False),
        Index("problems_by_student", "student_id", "created_at"),
        Index("problems_by_exam", "exam_id"),
    )
    op.create_table(
        "attempts",
        Column("id", Integer, primary_key=True),
        _student(),
        Column("source", Text, nullable=False),
        Column("item", Text, nullable=False),
        Column("problem_id", Text, ForeignKey("problems.id", ondelete="CASCADE")),
        Column("question_id", Text),
        Column("question_version", Text),
        Column("option", Integer),
        Column("choices", Integer, nullable=False),
        Column("skill", Text),
        Column("text", Text, nullable=False),
        Column("correct", Boolean, nullable=False),
        Column("misconception", Text),
        Column("first_try", Boolean, nullable=False),
        Column("unaided", Boolean, nullable=False),
        Column("language", Text, nullable=False),
        Column("at", DateTime, nullable=False),
        Index("attempts_by_student", "student_id", "item"),
        Index("attempts_by_skill", "student_id", "skill"),
        Index("attempts_by_problem", "problem_id"),
        Index("attempts_by_question", "question_id"),
        Index("attempts_by_misconception", "misconception", "student_id"),
        Index("attempts_by_time", "at", "student_id"),
        sqlite_autoincrement=True,
    )
