"""Skills that have fallen due, and mistakes to redo."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from app.store import problems
from app.store.database import Connection
from app.web.site import CurrentView
from app.web.tutor import pages, solving
from app.web.tutor.standing import dated_standing, standing_of
from app.web.tutor.visitor import CurrentVisitor

router = APIRouter()


@router.get("/{lang}/review")
async def show_review(request: Request, view: CurrentView, visitor: CurrentVisitor) -> Response:
    standing = await dated_standing(visitor, view.course)
    return pages.page(request, view, "review", standing=standing, now=visitor.now)


@router.post("/{lang}/review")
async def review_next_skill(
    request: Request, view: CurrentView, visitor: CurrentVisitor
) -> Response:
    due = (await dated_standing(visitor, view.course)).progress.due
    if not due:
        return pages.go_to(request, view.url("review"))
    posed = await visitor.enrol_and_write(solving.pose, due[0], "review", visitor.now)
    return visitor.remembered(pages.go_to(request, view.url(f"practice/problems/{posed.id}")))


@router.post("/{lang}/review/mistakes")
async def redo_next_mistake(
    request: Request, view: CurrentView, visitor: CurrentVisitor, after: Annotated[str, Form()] = ""
) -> Response:
    """The oldest first, and never the one just done, whose answer is still in mind."""
    mistakes = (await standing_of(visitor, view.course)).progress.mistakes
    item = next((str(each.item) for each in reversed(mistakes) if each.item != after), "")
    if item in view.course.question_paths:
        return pages.go_to(request, view.url(f"questions/{item}", redo=1))

    def pose_again(connection: Connection, student: int) -> problems.Posed | None:
        if posed := problems.afresh(connection, student, item):
            problems.add(connection, student, [posed], visitor.now)
        return posed

    posed = await visitor.write(pose_again) if item else None
    return pages.go_to(request, view.url(f"practice/problems/{posed.id}" if posed else "review"))
