"""The instructor's password and logins, and classes."""

from alembic import op
from sqlalchemy import Column, DateTime, ForeignKey, Index, Integer, Text

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "instructor",
        Column("id", Integer, primary_key=True, autoincrement=False),
        Column("password_hash", Text, nullable=False),
    )
    op.create_table(
        "logins",
        Column("token_hash", Text, primary_key=True),
        Column("time_zone", Text, nullable=False),
        Column("ends_at", DateTime, nullable=False),
    )
    op.create_table(
        "password_tries",
        Column("id", Integer, primary_key=True),
        Column("source", Text, nullable=False),
        Column("at", DateTime, nullable=False),
    )
    op.create_table(
        "classes",
        Column("id", Integer, primary_key=True),
        Column("name", Text, nullable=False),
        Column("code", Text, nullable=False, unique=True),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "members",
        Column(
            "student_id", Integer, ForeignKey("students.id", ondelete="CASCADE"), primary_key=True
        ),
        Column("class_id", Integer, ForeignKey("classes.id", ondelete="CASCADE"), nullable=False),
        Column("name", Text, nullable=False),
        Column("joined_at", DateTime, nullable=False),
        Index("members_by_class", "class_id"),
    )
    covered = "student_id id item skill at correct unaided misconception choices first_try language"
    op.create_index("attempts_in_order", "attempts", covered.split())
