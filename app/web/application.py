"""Puts the server together."""

import gc
from importlib.metadata import version

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp
from starlette_compress import CompressMiddleware

from app.course.loading import load_course
from app.settings import Settings
from app.web import authoring, instructor, lab, lookup, preference, reading, tutor
from app.web.errors import on_crash, on_http_error
from app.web.rendering.assets import static_files
from app.web.security import Security
from app.web.site import Site
from app.web.validation import on_invalid_request
from app.web.widgets import api as widget_api
from app.web.widgets import pages as widget_pages

MAX_BODY_BYTES = 64 * 1024

# Tried in order, so the busiest come first.
ROUTERS = (
    widget_api.router,  # before the pages, whose {lang} would match "api"
    widget_pages.router,
    preference.router,
    reading.router,
    tutor.router,
    lookup.router,
    lab.router,
    instructor.router,
    authoring.router,
)


class Bonsai(FastAPI):
    def build_middleware_stack(self) -> ASGIApp:
        # Outside FastAPI's own layers, so that their 413 and 500 answers get the headers too.
        routes = super().build_middleware_stack()
        root_path = self.state.site.settings.root_path
        return Security(CompressMiddleware(static_files(routes, root_path)), root_path)


def create_app(settings: Settings | None = None) -> FastAPI:
    settings = settings or Settings()
    app = Bonsai(
        title="Bonsai",
        version=version("bonsai-tutor"),
        # Both pages load their scripts from another host.
        docs_url=None,
        redoc_url=None,
        max_body_size=MAX_BODY_BYTES,
        telemetry={"tracing": False, "metrics": False, "logs": False},
        exception_handlers={
            HTTPException: on_http_error,
            RequestValidationError: on_invalid_request,
            Exception: on_crash,
        },
    )
    app.state.site = Site(settings, load_course(settings.course, settings.root_path))
    app.add_api_route("/healthz", health)
    for router in ROUTERS:
        app.include_router(router)
    # A full collection would otherwise walk every imported module, and stall all requests.
    gc.freeze()
    return app


async def health() -> dict[str, str]:
    """200 once the course is loaded. Lectures need no database, so neither does this."""
    return {"status": "ready"}
