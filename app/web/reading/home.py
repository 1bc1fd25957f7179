"""The course's home page."""

from functools import lru_cache
from itertools import groupby

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse
from markupsafe import Markup

from app.web.site import CurrentView
from app.web.tutor.next_step import next_step_card
from app.web.view import View

router = APIRouter()


@router.get("/{lang}/")
async def home(request: Request, view: CurrentView) -> HTMLResponse:
    next_step = await next_step_card(request, view)
    return view.page(
        request, "reading/home.html", next_step=next_step, lecture_list=_lecture_list(view)
    )


@lru_cache(maxsize=8)
def _lecture_list(view: View) -> Markup:
    lectures = [view.course.lecture(path, view.language.code) for path in view.course.paths]
    folders = groupby(lectures, lambda lecture: lecture.path.rpartition("/")[0])
    return view.fragment("reading/lecture_list.html", folders=folders)
