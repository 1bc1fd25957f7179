"""Turns a `Chart` into a plotly figure, and into the table that stands in for it."""

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import orjson
from markupsafe import Markup, escape

from app.charts import Axis, Chart, Series
from app.language.formatting import significant
from app.language.messages import Message
from app.language.translator import Translator
from app.resources import STATIC

Json = dict[str, Any]

_STYLES = orjson.loads((STATIC / "vendor/chart-styles.json").read_bytes())  # see chart_styles.py
_MOST_ROWS = 40
_TIMES = Message("{amount}×", amount="")


@dataclass(frozen=True, slots=True)
class Drawing:
    figure: Markup  # JSON, for an attribute in single quotes
    legend: list[tuple[Series, int]]  # with its colour
    columns: list[Series]
    rows: Markup


def draw(translator: Translator, chart: Chart) -> Drawing:
    legend = [
        (series, place if series.colour is None else series.colour)
        for place, series in enumerate(chart.series)
    ]
    traces = [
        _trace(chart, series, colour, translator.text(series.label)) for series, colour in legend
    ]
    axes = {"xaxis": _axis(translator, chart.x), "yaxis": _axis(translator, chart.y)}
    layout = _STYLES["layout"] | axes
    if chart.second_y:
        second = {"overlaying": "y", "side": "right", "showgrid": False, "zeroline": False}
        layout["yaxis2"] = _axis(translator, chart.second_y) | second
        layout["margin"] = layout["margin"] | {"r": 52}
    figure = orjson.dumps({"data": traces, "layout": layout}, option=orjson.OPT_SERIALIZE_NUMPY)
    columns = [series for series in chart.series if series.style != "highlight"]
    quoted = figure.decode().replace("&", "&amp;").replace("'", "&#39;").replace("<", "&lt;")
    return Drawing(Markup(quoted), legend, columns, _rows(columns))


def _rows(columns: list[Series]) -> Markup:
    points: list[dict[Any, float | None]] = [dict(zip(s.x, s.y, strict=True)) for s in columns]
    places = list({x: None for column in points for x in column})
    if places and not isinstance(places[0], str):  # names keep their order
        places.sort()
    shown = places[:: math.ceil(len(places) / _MOST_ROWS) or 1]
    if places and shown[-1] != places[-1]:
        shown.append(places[-1])
    rows = (_cell(x) + "".join([_cell(column.get(x)) for column in points]) for x in shown)
    return Markup("".join(f"<tr>{row}</tr>" for row in rows))


@lru_cache(maxsize=4096)
def _cell(value: float | str | None) -> str:
    return "<td></td>" if value is None else f"<td>{escape(_label(value))}</td>"


def _label(value: float | str) -> str:
    return value if isinstance(value, str) else significant(value, 5)


def _trace(chart: Chart, series: Series, colour: int, name: str) -> Json:
    style: Json = _STYLES["traces"][colour % len(_STYLES["traces"])][series.style]
    side, axis = ("y2", chart.second_y) if series.on_second_axis else ("y", chart.y)
    # A logarithmic axis has no place for zero, which stays in the table.
    y = [value or None for value in series.y] if axis and axis.log else series.y
    return style | {"x": series.x, "y": y, "name": name, "meta": colour, "yaxis": side}


def _axis(translator: Translator, axis: Axis) -> Json:
    suffix = translator.text(_TIMES) if axis.suffix == "×" else axis.suffix
    named = axis.ticks and isinstance(axis.ticks[0], str)
    kind = "log" if axis.log else "category" if named else "-"
    drawn: Json = _STYLES["axis"] | {"type": kind, "ticksuffix": suffix}
    if axis.range:
        drawn["range"] = [math.log10(end) if axis.log else end for end in axis.range]
    if axis.ticks:
        drawn["tickvals"] = axis.ticks
        drawn["ticktext"] = [_label(tick) + suffix for tick in axis.ticks]
    return drawn
