"""The progress page."""

from fastapi import APIRouter, Request, Response

from app.web.site import CurrentView
from app.web.tutor import pages
from app.web.tutor.standing import standing_of
from app.web.tutor.visitor import CurrentVisitor

router = APIRouter()


@router.get("/{lang}/progress")
async def show_progress(
    request: Request, view: CurrentView, visitor: CurrentVisitor, done: str = ""
) -> Response:
    standing = await standing_of(visitor, view.course)
    return pages.page(request, view, "progress", standing=standing, now=visitor.now, done=done)
