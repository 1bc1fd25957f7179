"""Turns a `Chart` into a plotly figure, and into the table that stands in for it."""

import math
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

import orjson
import plotly.graph_objects as go
from markupsafe import Markup, escape

from app.charts import Axis, Chart, Series, Style
from app.language.formatting import significant
from app.language.translator import Translator

Json = dict[str, Any]

# Lines differ in shape as well as colour. static/js/charts.js takes the colours from the CSS.
_SYMBOLS = ("circle", "square", "diamond", "triangle-up")
_GRID = "rgba(128, 128, 128, 0.2)"
_MOST_ROWS = 40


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
        _trace(series.style, colour, series.on_second_axis)
        | {"x": series.x, "y": series.y, "name": translator.text(series.label)}
        for series, colour in legend
    ]
    layout = _frame() | {"xaxis": _axis(chart.x), "yaxis": _axis(chart.y)}
    if chart.second_y:
        second = {"overlaying": "y", "side": "right", "showgrid": False, "zeroline": False}
        layout["yaxis2"] = _axis(chart.second_y) | second
        layout["margin"] = layout["margin"] | {"r": 52}
    figure = orjson.dumps({"data": traces, "layout": layout}, option=orjson.OPT_SERIALIZE_NUMPY)
    columns = [series for series in chart.series if series.style != "highlight"]
    quoted = figure.decode().replace("&", "&amp;").replace("'", "&#39;").replace("<", "&lt;")
    return Drawing(Markup(quoted), legend, columns, _rows(columns))


def _rows(columns: list[Series]) -> Markup:
    points: list[dict[Any, float | None]] = [dict(zip(s.x, s.y, strict=True)) for s in columns]
    places = sorted(set().union(*points))
    shown = places[:: math.ceil(len(places) / _MOST_ROWS) or 1]
    if places and shown[-1] != places[-1]:
        shown.append(places[-1])
    rows = (_cell(x) + "".join([_cell(column.get(x)) for column in points]) for x in shown)
    return Markup("".join(f"<tr>{row}</tr>" for row in rows))


@lru_cache(maxsize=4096)
def _cell(value: float | str | None) -> str:
    text = escape(value or "") if isinstance(value, str | None) else significant(value, 5)
    return f"<td>{text}</td>"


# plotly validates each part once; building a whole go.Figure would cost 2 ms a request.
@cache
def _frame() -> Json:
    layout = go.Layout(
        margin={"l": 44, "r": 16, "t": 8, "b": 26},
        paper_bgcolor="rgba(0, 0, 0, 0)",
        plot_bgcolor="rgba(0, 0, 0, 0)",
        font={"family": "system-ui, sans-serif", "size": 12},
        showlegend=False,
        dragmode=False,
        hovermode="closest",
        bargap=0.15,
    )
    return dict(layout.to_plotly_json())


@cache
def _trace(style: Style, colour: int, on_second_axis: bool) -> Json:
    common = {"meta": colour, "yaxis": "y2" if on_second_axis else "y", "hoverinfo": "x+y"}
    if style == "bars":
        return dict(go.Bar(**common).to_plotly_json())
    marker = {"symbol": _SYMBOLS[colour % len(_SYMBOLS)], "size": 7}
    looks: dict[Style, Json] = {
        "line": {"mode": "lines"},
        "dashed": {"mode": "lines", "line": {"dash": "dash", "width": 1.5}},
        "points": {"mode": "markers", "marker": marker | {"size": 9}},
        "line-and-points": {"mode": "lines+markers", "marker": marker},
        "highlight": {
            "mode": "markers",
            "marker": {"symbol": "circle-open", "size": 16, "line": {"width": 2.5}},
        },
    }
    return dict(go.Scatter(**common, **looks[style], cliponaxis=False).to_plotly_json())


def _axis(axis: Axis) -> Json:
    drawn = _axis_style(axis.log, axis.suffix).copy()
    if axis.range:
        drawn["range"] = [math.log10(end) if axis.log else end for end in axis.range]
    if axis.ticks:
        drawn["tickvals"] = axis.ticks
        drawn["ticktext"] = _tick_labels(axis.ticks, axis.suffix)
    return drawn


@lru_cache(maxsize=64)
def _tick_labels(ticks: tuple[float, ...], suffix: str) -> list[str]:
    return [significant(tick) + suffix for tick in ticks]


@cache
def _axis_style(log: bool, suffix: str) -> Json:
    axis = go.layout.YAxis(
        type="log" if log else "-",
        ticksuffix=suffix,
        fixedrange=True,
        automargin=True,
        gridcolor=_GRID,
        zerolinecolor="rgba(128, 128, 128, 0.55)",
        exponentformat="e",  # plotly's superscripts are inline styles, which the CSP forbids
        ticklabelstandoff=4,
        minexponent=5,
        minorloglabels="complete",
    )
    return dict(axis.to_plotly_json())
