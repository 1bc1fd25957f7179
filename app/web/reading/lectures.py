"""A lecture, alone or beside a translation. It is the same for every reader, so it is cached."""

from functools import partial
from urllib.parse import urlencode

from cachetools import LRUCache
from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import HTMLResponse

from app.course.model import Lecture, WidgetSlot
from app.course.pairing import side_by_side
from app.course.terms import mark_terms
from app.web.site import view_of
from app.web.view import View
from app.web.widgets.query import pairs
from app.web.widgets.state import WidgetState, evaluate
from app.widgets.registry import WIDGETS

_CACHE_BYTES = 8 * 1024 * 1024

router = APIRouter()
_pages: LRUCache[tuple[View, str, str], bytes] = LRUCache(_CACHE_BYTES, getsizeof=len)


@router.get("/{lang}/lectures/{path:path}")
async def lecture_page(request: Request) -> Response:
    view, path = view_of(request), request.path_params["path"]
    if path not in view.course.lectures:
        raise HTTPException(404)
    headers = {"Cache-Control": "no-cache", "ETag": f'W/"{view.version}"'}
    if request.headers.get("if-none-match") == headers["ETag"]:
        return Response(status_code=304, headers=headers)
    query = request.scope["query_string"].decode("latin-1")
    if (page := _pages.get((view, path, query))) is None:
        page = await run_in_threadpool(_render, request, view, path, query)
        if len(page) < _CACHE_BYTES:
            _pages[view, path, query] = page
    return HTMLResponse(page, headers=headers)


def _render(request: Request, view: View, path: str, query: str) -> bytes:
    course, asked = view.course, dict(pairs(query))
    lecture = _with_terms(view, course.lecture(path, view.language.code))
    others = [code for code in course.languages if code in course.lectures[path]]
    others.remove(lecture.language)
    beside = asked.get("with")
    twin = course.lectures[path][beside] if beside in others else None
    slots = {
        block.id: block
        for version in (twin, lecture)
        if version
        for block in version.blocks()
        if isinstance(block, WidgetSlot)
    }
    # `?<slot>=<its query>` holds a widget's settings. A form without JavaScript sends its own
    # controls as they are, with `?widget=<slot>`.
    settings = {asked["widget"]: query} if asked.get("widget") in slots else {}
    settings |= {id: asked[id] for id in slots if id in asked}
    widgets = {id: _evaluate(slot, settings.get(id)) for id, slot in slots.items()}
    kept = ({"with": twin.language} if twin else {}) | {id: widgets[id].query for id in settings}
    place = course.paths.index(path)
    previous, following = (
        course.lecture(course.paths[near], view.language.code)
        if 0 <= near < len(course.paths)
        else None
        for near in (place - 1, place + 1)
    )
    response = view.page(
        request,
        "reading/lecture.html",
        lecture=lecture,
        address=view.url(f"lectures/{path}"),
        twin=twin,
        rows=side_by_side(lecture, twin) if twin else (),
        other_languages=others,
        missing_twin=beside
        if beside in course.languages and beside not in course.lectures[path]
        else None,
        widgets=widgets,
        carried=partial(_carried, kept),
        previous=previous,
        next=following,
    )
    return bytes(response.body)


def _with_terms(view: View, lecture: Lecture) -> Lecture:
    return mark_terms(lecture, view.course.glossary.get(lecture.language, ()))


def _evaluate(slot: WidgetSlot, query: str | None) -> WidgetState:
    return evaluate(WIDGETS[slot.name], slot.id, urlencode(slot.preset) if query is None else query)


def _carried(kept: dict[str, str], slot: str) -> dict[str, str]:
    return {name: value for name, value in kept.items() if name != slot} | {"widget": slot}
