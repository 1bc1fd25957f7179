"""A `chart` fence."""

from pydantic import Field

from app.charts import Axis, Chart, Series, Style
from app.course.blocks.fence import Fence, Settings
from app.course.model import Plot


class _Series(Settings):
    label: str = ""
    points: list[tuple[float, float]] = Field(min_length=1)
    style: Style = "line-and-points"


class _Chart(Settings):
    x: str = ""
    y: str = ""
    log_x: bool = False
    log_y: bool = False
    caption: str = ""
    series: dict[str, _Series] = Field(min_length=1, max_length=8)


def read_chart(fence: Fence) -> Plot | None:
    given = fence.settings(_Chart)
    if not given:
        return None
    series = tuple(
        Series(
            one.label or key,
            tuple(x for x, _ in one.points),
            tuple(y for _, y in one.points),
            one.style,
        )
        for key, one in given.series.items()
    )
    chart = Chart(Axis(given.x, given.log_x), Axis(given.y, given.log_y), series)
    return Plot(fence.id, chart, fence.html(given.caption))
