"""An iterative pruning schedule, round by round."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import Annotated

import numpy as np
from pydantic import Field, field_validator

from app.language.fields import LIST, exactly
from app.language.messages import InputError, Message
from app.numerics.pruning import magnitude_mask, ratio_of, survivors_cut
from app.widgets.contract import Params, Sparsity, Step, Widget, clamp_step

# A hundred, so that each is one per cent.
_WEIGHTS = np.random.default_rng(4).standard_normal(100).round(3)


class ScheduleParams(Params):
    targets: Annotated[tuple[Sparsity, ...], Field(min_length=1, max_length=30), LIST] = Field(
        (0.3, 0.5, 0.7, 0.8, 0.9), description="The sparsity after each round."
    )
    round: Step | None = Field(None, description="Rounds to show. Left out: all.")

    @field_validator("targets")
    @classmethod
    def _rising(cls, targets: tuple[float, ...]) -> tuple[float, ...]:
        if any(later < earlier for earlier, later in pairwise(targets)):
            raise InputError(Message("The targets must rise: a pruned weight never returns."))
        return targets


@dataclass(frozen=True, slots=True)
class ScheduleResult:
    ratios: list[float]
    survivors_cut: list[float]
    weights: list[float]
    rounds_survived: list[int]  # by each weight
    step: int
    last_step: int


def compute(params: ScheduleParams) -> ScheduleResult:
    targets = [exactly(target) for target in params.targets]
    alive = np.ones(_WEIGHTS.size, bool)
    survived = np.zeros(_WEIGHTS.size, int)
    for target in targets:
        alive = magnitude_mask(_WEIGHTS * alive, target)
        survived += alive
    return ScheduleResult(
        ratios=[float(ratio_of(target)) for target in targets],
        survivors_cut=[float(survivors_cut(*pair)) for pair in pairwise([Fraction(0), *targets])],
        weights=_WEIGHTS.tolist(),
        rounds_survived=survived.tolist(),
        step=clamp_step(params.round, len(targets)),
        last_step=len(targets),
    )


SCHEDULE = Widget(
    "schedule", Message("Pruning, round by round"), ScheduleParams, ScheduleResult, compute
)
