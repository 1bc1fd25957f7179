"""The record of answers. Rows are added and never changed."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import Connection, Row, bindparam, insert, select

from app.learning.attempts import Attempt
from app.store.problems import Source
from app.store.tables.tutoring import attempts

# A lecture question may be answered again another day. Within this time, it is the same click.
SAME_CLICK = timedelta(minutes=1)

_c = attempts.c
_OWN = _c.student_id == bindparam("student")
_AT_ITEM = select(_c.problem_id, _c.question_version, _c.text, _c.option, _c.unaided, _c.at).where(
    _OWN, _c.item == bindparam("item")
)
_HISTORY = (
    select(_c.item, _c.skill, _c.at, _c.correct, ~_c.unaided, _c.misconception, _c.choices)
    .where(_OWN)
    .order_by(_c.id)
)
_HISTORY_OF_SKILL = _HISTORY.where(_c.skill == bindparam("skill"))
_MARKS = (
    select(_c.problem_id, _c.correct)
    .where(_c.problem_id.in_(bindparam("problems", expanding=True)))
    .order_by(_c.id)
)


@dataclass(frozen=True, kw_only=True)
class Answer:
    source: Source
    item: str
    skill: str | None
    text: str
    correct: bool
    misconception: str | None
    unaided: bool
    language: str
    at: datetime
    problem_id: str | None = None
    question_id: str | None = None
    question_version: str | None = None
    option: int | None = None
    choices: int = 0


def record(connection: Connection, student: int, answer: Answer, *, anew: bool = False) -> None:
    """Sent twice, it counts once, unless it was asked for `anew`. Lock the student's row first."""
    earlier = connection.execute(_AT_ITEM, {"student": student, "item": answer.item}).all()
    earlier = [each for each in earlier if each.question_version == answer.question_version]
    if anew or not any(_repeats(answer, each) for each in earlier):
        row = vars(answer) | {"student_id": student, "first_try": not earlier}
        connection.execute(insert(attempts), row)


def history(connection: Connection, student: int, skill: str | None = None) -> list[Attempt]:
    """Oldest first."""
    query = _HISTORY if skill is None else _HISTORY_OF_SKILL
    rows = connection.execute(query, {"student": student, "skill": skill}).all()
    return list(map(Attempt._make, rows))


def marks(connection: Connection, problem_ids: Sequence[str]) -> dict[str, list[bool]]:
    """Whether each answer to each of these problems was right, oldest first."""
    found: dict[str, list[bool]] = {problem_id: [] for problem_id in problem_ids}
    for problem_id, correct in connection.execute(_MARKS, {"problems": problem_ids}):
        found[problem_id].append(correct)
    return found


def listing(connection: Connection, student: int) -> Sequence[Row[*tuple[Any, ...]]]:
    shown = (_c.problem_id, _c.question_id, _c.skill, _c.text, _c.correct, _c.misconception, _c.at)
    return connection.execute(
        select(*shown).where(_OWN).order_by(_c.id), {"student": student}
    ).all()


def _repeats(answer: Answer, earlier: Row[*tuple[Any, ...]]) -> bool:
    same = ("problem_id", "text", "option")
    if any(getattr(answer, name) != getattr(earlier, name) for name in same):
        return False
    now_without_help = answer.unaided and not earlier.unaided
    return bool(answer.problem_id) or (answer.at - earlier.at < SAME_CLICK and not now_without_help)
