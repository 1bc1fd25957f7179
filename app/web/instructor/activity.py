"""Answers and active students, by day and by week, in the instructor's time zone."""

import math
from datetime import date, datetime, time, timedelta
from itertools import dropwhile

from fastapi import APIRouter, Response

from app.charts import Axis, Chart, Series
from app.language.messages import Message
from app.store import results
from app.store.database import Connection
from app.store.results import Activity
from app.web.instructor.desk import CurrentDesk, Desk

router = APIRouter()

DAYS = 28
WEEKS = 40

Timeline = list[tuple[date, Activity]]


@router.get("/{lang}/instructor/activity")
async def show_activity(desk: CurrentDesk) -> Response:
    days = await desk.study(_timeline, desk, 1, DAYS)
    weeks = await desk.study(_timeline, desk, 7, WEEKS)
    in_use = list(dropwhile(lambda week: not week[1].answers, weeks))
    return await desk.page(
        "activity",
        today=days[-1][1],
        week=weeks[-1][1],
        by_day=_chart(days, Message("Day")) if in_use else None,
        by_week=_chart(in_use, Message("Week beginning")) if len(in_use) > DAYS // 7 else None,
    )


def _timeline(connection: Connection, desk: Desk, length: int, count: int) -> Timeline:
    """`count` periods of `length` days, of which the last ends tonight."""
    tomorrow = desk.now.astimezone(desk.zone).date() + timedelta(days=1)
    starts = [tomorrow - timedelta(days=length * ago) for ago in range(count, -1, -1)]
    edges = [datetime.combine(day, time(), desk.zone) for day in starts]
    return list(zip(starts[:-1], results.activity(connection, desk.class_id, edges), strict=True))


def _chart(timeline: Timeline, x_title: Message) -> Chart:
    # With slashes these are labels to plotly, which would name the months of dates in English.
    labels = [f"{day:%Y/%m/%d}" for day, _ in timeline]
    answers = [each.answers for _, each in timeline]
    students = [each.students for _, each in timeline]
    named = range(len(labels) - 2, -1, -math.ceil(0.4 * len(labels)))  # as many as fit on a phone
    return Chart(
        Axis(x_title, ticks=tuple(named)),
        _counting(Message("Answers"), max(answers)),
        (
            Series(Message("Answers"), labels, answers, "bars", colour=5),
            Series(Message("Students"), labels, students, colour=4, on_second_axis=True),
        ),
        _counting(Message("Students"), max(students)),
    )


def _counting(title: Message, most: int) -> Axis:
    """In four round, whole steps, so that both axes share their grid lines."""
    unit = 10 ** (len(str(most // 4)) - 1)
    step = unit * (most // (4 * unit) + 1)
    return Axis(title, range=(0, 4.1 * step), ticks=tuple(range(0, 5 * step, step)))
