"""What `bonsai check` finds in the course."""

import asyncio

from fastapi import APIRouter, Response

from app.course.checks import check_course
from app.web.instructor.desk import CurrentDesk

router = APIRouter()


@router.get("/{lang}/instructor/check")
async def show_findings(desk: CurrentDesk) -> Response:
    findings = await asyncio.to_thread(check_course, desk.view.course)
    return await desk.page("findings", findings=findings)
