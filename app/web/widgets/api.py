"""`GET /api/widgets/<name>`, described in OpenAPI from each widget's declaration."""

from typing import Any

import orjson
from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.exceptions import RequestValidationError
from pydantic import ValidationError

from app.web.incoming import raw_query
from app.web.validation import InvalidInput, first_errors
from app.web.widgets.query import pairs, typed_values
from app.widgets.contract import Widget
from app.widgets.registry import WIDGETS

router = APIRouter(tags=["widgets"])


def _add_route(widget: Widget[Any, Any]) -> None:
    async def compute(request: Request) -> Response:
        typed = typed_values(widget, pairs(raw_query(request)))
        try:
            params = widget.params.model_validate(typed)
        except ValidationError as invalid:
            first = first_errors(invalid).values()
            errors = [{**error, "loc": ("query", *error["loc"])} for error in first]
            raise RequestValidationError(errors) from None
        if widget.threaded:
            result = await run_in_threadpool(widget.compute, params)
        else:
            result = widget.compute(params)
        return Response(orjson.dumps(result), media_type="application/json")

    router.add_api_route(
        f"/api/widgets/{widget.name}",
        compute,
        name=widget.name,
        summary=widget.title.text,
        response_model=widget.result,
        responses={422: {"model": InvalidInput}},
        # Declared here and not as a query model, which FastAPI takes several times longer to read.
        openapi_extra={"parameters": _parameters(widget)},
    )


def _parameters(widget: Widget[Any, Any]) -> list[dict[str, object]]:
    described = []
    for name, schema in widget.params.model_json_schema()["properties"].items():
        if choices := schema.pop("anyOf", None):  # a query has no null
            schema |= choices[0]
            del schema["default"]
        described.append({"name": name, "in": "query", "schema": schema, "explode": False})
    return described


for _widget in WIDGETS.values():
    _add_route(_widget)
