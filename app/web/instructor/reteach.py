"""The first page: what to teach again or, before any answers, how to get some."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from fastapi import APIRouter, Response

from app.course.model import PlacedQuestion
from app.learning import cohort
from app.learning.item_analysis import ENOUGH_FOR_SHARES
from app.store import results
from app.store.database import Connection
from app.web.instructor.desk import CurrentDesk, Desk
from app.web.tutor import marking

router = APIRouter()

_SHOWN = 3  # of the weakest skills, and of the hardest questions
_WORTH_SHOWING_BELOW = 0.8  # right at the first try


class _Difficulty(NamedTuple):
    placed: PlacedQuestion
    students: int
    right: float


@router.get("/{lang}/instructor")
async def show_what_to_reteach(desk: CurrentDesk) -> Response:
    return await desk.page("reteach", enough=ENOUGH_FOR_SHARES, **await desk.study(_report, desk))


def _report(connection: Connection, desk: Desk) -> dict[str, Any]:
    profiles = desk.profiles.of(connection, results.latest(connection, desk.class_id)).values()
    spreads = [cohort.spread(profiles, skill) for skill in desk.topics.skills]
    return {
        "students": len(profiles),
        "answers": sum(each.answers for each in profiles),
        "misconceptions": cohort.commonest_misconceptions(profiles),
        "skills": _lowest([each for each in spreads if each.tried >= ENOUGH_FOR_SHARES]),
        "questions": _lowest(list(_difficulties(connection, desk))),
    }


def _difficulties(connection: Connection, desk: Desk) -> Iterator[_Difficulty]:
    counts = results.first_reply_counts(connection, desk.class_id)
    for question, placed in desk.topics.questions.items():
        version = marking.version_of(desk.view.course, question)
        students, right = counts.get((question, version), (0, 0))
        if students >= ENOUGH_FOR_SHARES:
            yield _Difficulty(placed, students, right / students)


def _lowest(items: list[Any]) -> list[Any]:
    low = [each for each in items if each.right is not None and each.right < _WORTH_SHOWING_BELOW]
    return sorted(low, key=lambda each: each.right)[:_SHOWN]
