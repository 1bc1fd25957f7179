"""One weight under an L1 penalty, against the same weight under L2."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, Literal

from pydantic import Field, ValidationInfo, field_validator

from app.charts import Axis, Chart, Series
from app.language.fields import DECIMAL, WHOLE, exactly
from app.language.formatting import number
from app.language.messages import Message
from app.numerics import penalties
from app.widgets.contract import Params, Weight, Widget, alone, from_magnitude

Rate = Annotated[float, Field(ge=0, le=1000), DECIMAL]
Course = Literal["still", "shrinks", "lands", "oscillates", "bounces", "diverges"]

_DEFAULT_STEPS = 100
_CHART_POINTS = 120


class PenaltyParams(Params):
    w: Weight = 0.05
    lam: Rate = 0.01
    lr: Rate = 0.1
    steps: Annotated[int, Field(ge=0, le=10_000), WHOLE] | None = Field(
        None, description="Left out: 100."
    )
    magnitude: Annotated[float, Field(ge=0, le=4), DECIMAL] | None = Field(
        None, description="The steps as a power of ten, instead of steps."
    )
    clip: bool = Field(True, description="Stop an L1 step at zero.")

    @field_validator("magnitude")
    @classmethod
    def _instead_of_steps(cls, magnitude: float, info: ValidationInfo) -> object:
        return alone(magnitude, info, "steps")

    @property
    def exact(self) -> tuple[Fraction, Fraction, Fraction]:
        return exactly(self.w), exactly(self.lam), exactly(self.lr)


@dataclass(frozen=True, slots=True)
class PenaltyResult:
    steps: int
    l1_final: float
    l2_final: float | None  # None once it has diverged past any float
    l1_zero_step: int | None  # None if not within `steps`
    l1_arrival: float | None  # the step that reaches or crosses zero, however late
    l1_jumps: bool  # across zero, for ever
    l1_pull: float
    l2_pull: float
    l1_stride: float
    l2_factor: float
    l2_course: Course


def compute(params: PenaltyParams) -> PenaltyResult:
    steps = _DEFAULT_STEPS if params.steps is None else params.steps
    if params.magnitude is not None:
        steps = from_magnitude(params.magnitude)
    weight, strength, rate = exact = params.exact
    zero_step = penalties.l1_zero_step(*exact, clip=params.clip)
    arrival = penalties.l1_zero_step(*exact)
    factor = penalties.l2_factor(strength, rate)
    return PenaltyResult(
        steps=steps,
        l1_final=float(penalties.l1_after(*exact, steps, clip=params.clip)),
        l2_final=penalties.l2_path(*exact, [steps])[0],
        l1_zero_step=zero_step if zero_step is not None and zero_step <= steps else None,
        l1_arrival=None if arrival is None else float(arrival),
        l1_jumps=arrival is not None and zero_step is None,
        l1_pull=float(penalties.l1_pull(weight, strength)),
        l2_pull=float(penalties.l2_pull(weight, strength)),
        l1_stride=float(penalties.l1_stride(strength, rate)) if weight else 0,
        l2_factor=float(factor),
        l2_course=_course(factor) if weight else "still",
    )


def _course(factor: Fraction) -> Course:
    if factor >= 0:
        return "still" if factor == 1 else "shrinks" if factor else "lands"
    return "oscillates" if factor > -1 else "bounces" if factor == -1 else "diverges"


def chart(params: PenaltyParams, result: PenaltyResult) -> Chart:
    # An odd stride, so that a path which changes sign at every step is seen to.
    stride = result.steps // _CHART_POINTS | 1
    first = range(min(result.steps, 4))  # L2 can diverge off the chart within one stride
    steps = sorted(
        {*first, *range(0, result.steps, stride), result.steps, result.l1_zero_step or 0}
    )
    exact = params.exact
    l1 = [float(penalties.l1_after(*exact, step, clip=params.clip)) for step in steps]
    l2 = penalties.l2_path(*exact, steps)
    if result.l2_course == "diverges":
        # Stop before it flattens L1 to a line.
        limit = max(20 * max(map(abs, l1)), abs(params.w * result.l2_factor) * 1.01)
        l2 = [w if w is not None and abs(w) <= limit else None for w in l2]
    return Chart(
        x=Axis(Message("Step number")),
        y=Axis(Message("Weight, w")),
        series=(Series("L1", steps, l1, "line"), Series("L2", steps, l2, "dashed")),
    )


def rivals(result: PenaltyResult) -> dict[str, str]:
    return {"steps": str(result.steps), "magnitude": number(math.log10(result.steps or 1), 1)}


PENALTY = Widget(
    "penalty",
    Message("L1 against L2"),
    PenaltyParams,
    PenaltyResult,
    compute,
    chart=chart,
    rivals=rivals,
)
