"""One question on the wall, with answers arriving live. It shows nothing that a student typed."""

from datetime import UTC, datetime, timedelta
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Response
from fastapi.responses import HTMLResponse

from app.store import results, votes
from app.store.database import Connection
from app.web.instructor.analysis import option_counts
from app.web.instructor.desk import CurrentDesk, Desk
from app.web.instructor.invitation import invitation
from app.web.tutor import marking, store
from app.web.tutor.questions import find_question

router = APIRouter(prefix="/{lang}/instructor/projector")

# Students often answer from the lecture a little before the question goes up.
HEAD_START = timedelta(minutes=15)

Show = Literal["count", "answers", "key"]
# The round is in the address, as a Unix time, so it survives a reload and any replica can serve it.
Since = Annotated[float, Query(ge=0, le=2**32)]


@router.get("")
async def offer_questions(desk: CurrentDesk) -> Response:
    return await desk.page("choose_question")


@router.get("/{question_id}")
async def show_projector(
    desk: CurrentDesk, question_id: str, since: Since = 0, show: Show = "answers"
) -> Response:
    if not since:
        since = int((desk.now - HEAD_START).timestamp())
        return desk.go_to(f"projector/{question_id}", since=since, show=show)
    return await desk.page(
        "projector",
        invitation=invitation(desk.request, desk.view.site_url(f"ask/{question_id}")),
        since=since,
        **await _round(desk, question_id, since, show),
    )


@router.get("/{question_id}/answers")
async def show_answers(
    desk: CurrentDesk, question_id: str, since: Since = 0, show: Show = "answers"
) -> Response:
    context = await _round(desk, question_id, since, show)
    return HTMLResponse(desk.view.fragment("instructor/projector_answers.html", **context))


@router.post("/{question_id}")
async def start_again(desk: CurrentDesk, question_id: str, show: Show = "answers") -> Response:
    await find_question(desk.view, question_id)
    await store.write(desk.request, votes.call, question_id, desk.now)
    since = desk.now.timestamp()
    return desk.go_to(f"projector/{question_id}", since=since, show=show)


async def _round(desk: Desk, question_id: str, since: float, show: Show) -> dict[str, Any]:
    course, placed = desk.view.course, await find_question(desk.view, question_id)

    def count(connection: Connection) -> dict[str, Any]:
        version = marking.version_of(course, question_id)
        start = datetime.fromtimestamp(since, UTC)
        replies = results.replies_since(connection, question_id, version, start)
        return {"counts": option_counts(placed.question, replies), "total": len(replies)}

    return {"placed": placed, "show": show} | await store.read(desk.request, count)
