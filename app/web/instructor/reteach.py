"""The first page: what to teach again or, before any answers, how to get some."""

from typing import Any

from fastapi import APIRouter, Response

from app.learning import cohort
from app.learning.item_analysis import ENOUGH_FOR_SHARES
from app.store import results
from app.store.database import Connection
from app.web.instructor.analysis import Totals, question_items
from app.web.instructor.desk import CurrentDesk, Desk

router = APIRouter()

_SHOWN = 3  # of the weakest skills, and of the hardest questions
_WORTH_SHOWING_BELOW = 0.8  # right at the first try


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
        "questions": _lowest(question_items(connection, desk.class_id, desk.topics, Totals())),
    }


def _lowest(items: list[Any]) -> list[Any]:
    low = [each for each in items if each.right is not None and each.right < _WORTH_SHOWING_BELOW]
    return sorted(low, key=lambda each: each.right)[:_SHOWN]
