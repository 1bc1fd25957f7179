"""A widget's form as submitted, and what came of it."""

from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

from pydantic import ValidationError

from app.charts import Chart
from app.language.messages import Message
from app.web.validation import explain, first_errors
from app.web.widgets.query import Typed, as_text, canonical, pairs, typed_values
from app.widgets.contract import Params, Widget


@dataclass(frozen=True, slots=True)
class WidgetState:
    widget: Widget[Any, Any]
    id: str  # of its root element
    query: str  # leads back to this state
    typed: Typed
    derived: dict[str, str]  # rival controls that follow the one given
    errors: dict[str, Message]
    params: Params | None = None
    result: object = None
    chart: Chart | None = None

    def value(self, name: str) -> str:
        """What a control holds: as typed, so that a mistake can be mended."""
        value = self.typed.get(name, self.derived.get(name))
        if value is None:
            return as_text(self.widget.defaults[name])
        return value if isinstance(value, str) else ", ".join(value)

    def cells(self, name: str) -> list[str]:
        """The same for a grid, which always has as many boxes as its default has numbers."""
        typed, default = self.typed.get(name), self.widget.defaults[name]
        assert isinstance(default, tuple)
        if self.params and not (
            isinstance(typed, list) and max(map(len, typed)) < 2 * len(default) - 1
        ):
            return as_text(getattr(self.params, name)).split(", ")
        items = typed.split(",") if isinstance(typed, str) else typed or list(map(as_text, default))
        last = len(default) - 1
        return [*items[:last], *[""] * (last - len(items)), ",".join(items[last:])]


def evaluate(widget: Widget[Any, Any], id: str, query: str) -> WidgetState:
    given = pairs(query)
    form = dict(given)
    if "preset" in form:
        given, form = pairs(form["preset"]), {}
    typed = typed_values(widget, given)
    derived = _set_aside_rivals(widget, typed, dict(pairs(form["was"]))) if "was" in form else {}
    if typed.keys().isdisjoint(widget.rival_names):
        # An emptied box is a mistake to point out, not a wish for the default.
        typed |= {name: "" for name in widget.rival_names if name in form and name not in derived}
    try:
        params = widget.params.model_validate(typed)
    except ValidationError as invalid:
        errors = {name: explain(error) for name, error in first_errors(invalid).items()}
        return WidgetState(widget, id, urlencode(typed, doseq=True), typed, derived, errors)
    result = widget.compute(params)
    if widget.rivals:
        derived = {name: text for name, text in widget.rivals(result).items() if name not in typed}
    chart = widget.chart(params, result) if widget.chart else None
    return WidgetState(
        widget, id, canonical(widget, params), typed, derived, {}, params, result, chart
    )


def _set_aside_rivals(
    widget: Widget[Any, Any], typed: Typed, was: dict[str, str]
) -> dict[str, str]:
    """A form without JavaScript sends every rival; the one that differs from `was` was edited."""
    edited = next((name for name in was if typed.get(name, was[name]) != was[name]), None)
    losers = [name for name in widget.rival_names if name != edited] if edited else list(was)
    return {name: str(typed.pop(name)) for name in losers if name in typed}
