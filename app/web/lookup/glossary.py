"""The glossary page."""

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from app.course.study.glossary_entries import entries
from app.web.site import CurrentView

router = APIRouter()


@router.get("/{lang}/glossary")
async def glossary_page(request: Request, view: CurrentView) -> HTMLResponse:
    return view.page(
        request, "lookup/glossary.html", entries=entries(view.course, view.language.code)
    )
