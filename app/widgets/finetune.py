"""One fine-tuning step on the centroids: group, sum, subtract."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np
from pydantic import Field

from app.language.fields import DECIMAL, LIST, exactly
from app.language.messages import Message
from app.numerics.finetuning import descend, gradient_sums
from app.numerics.kmeans import Floats, assign, mse
from app.widgets import example
from app.widgets.contract import Params, Step, Weight, Widget, clamp_step

LAST_STEP = 3


class FinetuneParams(Params):
    lr: Annotated[float, Field(ge=0, le=100), DECIMAL] = 1
    step: Step | None = Field(None, description="1 grouped, 2 summed, 3 (or left out) subtracted.")
    gradients: Annotated[
        Annotated[tuple[Weight, ...], Field(min_length=1, max_length=16)] | None, LIST
    ] = Field(None, description="Those of one cluster, instead of the 4×4 example.")
    centroid: Weight = Field(0, description="That cluster's centroid.")


@dataclass(frozen=True, slots=True)
class FinetuneResult:
    gradients: list[float]
    indices: list[int]
    groups: list[list[float]]
    gradient_sums: list[float]
    centroids_before: list[float]
    centroids: list[float]
    centroids_if_averaged: list[float]
    mse_before: float | None  # of the example's weights
    mse: float | None
    step: int
    last_step: int


def compute(params: FinetuneParams) -> FinetuneResult:
    weights = np.array(example.WEIGHTS)
    gradients = np.array(params.gradients or example.GRADIENTS)
    before = np.array([params.centroid] if params.gradients else example.CENTROIDS, float)
    indices = np.zeros(gradients.size, np.intp) if params.gradients else assign(weights, before)
    sums = gradient_sums(indices, gradients, before.size)
    rate = exactly(params.lr)
    after = descend(before, sums, rate)
    return FinetuneResult(
        gradients=gradients.tolist(),
        indices=indices.tolist(),
        groups=[gradients[indices == cluster].tolist() for cluster in range(before.size)],
        gradient_sums=_tidy(sums),
        centroids_before=before.tolist(),
        centroids=_tidy(after),
        centroids_if_averaged=_tidy(descend(before, sums / np.bincount(indices), rate)),
        mse_before=None if params.gradients else mse(weights, before, indices),
        mse=None if params.gradients else mse(weights, after, indices),
        step=clamp_step(params.step, LAST_STEP),
        last_step=LAST_STEP,
    )


def _tidy(values: Floats) -> list[float]:
    return [round(value, 14) + 0.0 for value in values.tolist()]


FINETUNE = Widget(
    "finetune", Message("Fine-tuning the centroids"), FinetuneParams, FinetuneResult, compute
)
