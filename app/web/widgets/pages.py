"""A widget's own page, and the fragment that replaces its inside when a control moves."""

from typing import Any

from fastapi import APIRouter, HTTPException, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import HTMLResponse

from app.web.incoming import raw_query
from app.web.security import allow_framing
from app.web.site import view_of
from app.web.widgets.state import evaluate
from app.widgets.contract import Widget
from app.widgets.registry import WIDGETS

_LONGEST_ID = 200  # it is repeated throughout the fragment
_FOR_EVER = {"Cache-Control": "public, max-age=31536000, immutable"}

router = APIRouter(include_in_schema=False)


def _widget_of(request: Request) -> Widget[Any, Any]:
    if widget := WIDGETS.get(request.path_params["name"]):
        return widget
    raise HTTPException(404)


@router.get("/{lang}/widgets/{name}/{version}/{id}")
async def widget_fragment(request: Request) -> HTMLResponse:
    view, widget = view_of(request), _widget_of(request)
    query = raw_query(request)
    # A class slides through the same few positions.
    if (html := view.rendered.get((request.scope["path"], query))) is None:
        form = widget, request.path_params["id"][:_LONGEST_ID], query
        state = await run_in_threadpool(evaluate, *form) if widget.threaded else evaluate(*form)
        html = view.fragment(f"widgets/{widget.name}.html", state=state).encode()
        if state.errors:
            return HTMLResponse(html, 422)
        view.rendered[request.scope["path"], query] = html
    # A page from before a release, or a replica from before it, must not fill the caches.
    current = request.path_params["version"] == view.version
    return HTMLResponse(html, headers=_FOR_EVER if current else None)


@router.get("/{lang}/widgets/{name}")
def widget_page(request: Request) -> HTMLResponse:
    view = view_of(request)
    state = evaluate(_widget_of(request), "widget", raw_query(request))
    allow_framing(request)
    return view.page(request, "widgets/page.html", status=422 if state.errors else 200, state=state)
