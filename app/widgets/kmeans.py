"""K-means on a 4×4 matrix, one move at a time."""

import math
from dataclasses import dataclass
from typing import Annotated

import numpy as np
from pydantic import Field, TypeAdapter, ValidationError, ValidationInfo, field_validator

from app.language.fields import LIST, WHOLE
from app.language.messages import InputError, Message
from app.numerics import kmeans
from app.numerics.codebook import best_codebook
from app.numerics.storage import codebook_size, storage
from app.widgets import example
from app.widgets.contract import Params, Step, Weight, Widget, clamp_step

SIZE = len(example.WEIGHTS)
_WEIGHT = TypeAdapter(Weight)


def is_weight(cell: str) -> bool:
    try:
        _WEIGHT.validate_python(cell)
    except ValidationError:
        return False
    return True


def pasted_matrix(cells: list[str]) -> str | None:
    """The text of a cell that is long enough to hold all the weights."""
    longest = max(cells, key=len, default="")
    return longest if len(longest) >= 2 * SIZE - 1 else None


class KMeansParams(Params):
    bits: Annotated[int, Field(ge=1, le=4), WHOLE] = 2
    weights: Annotated[tuple[Weight, ...], LIST] = Field(
        example.WEIGHTS, description="16 numbers, row by row."
    )
    init: kmeans.Start = "linear"
    seed: Annotated[int, Field(ge=0, lt=2**32), WHOLE] = 0
    start: Annotated[tuple[Weight, ...] | None, LIST] = Field(
        None, description="2^bits starting centroids, instead of init."
    )
    step: Step | None = Field(None, description="Moves to make. Left out: run to the end.")

    @field_validator("weights", mode="before")
    @classmethod
    def _or_pasted_into_one_cell(cls, cells: object) -> object:
        return (isinstance(cells, list) and pasted_matrix(list(map(str, cells)))) or cells

    @field_validator("weights", "start")
    @classmethod
    def _of_the_right_length(cls, values: tuple[float, ...], info: ValidationInfo) -> object:
        wanted = SIZE if info.field_name == "weights" else codebook_size(info.data.get("bits", 2))
        if values is not None and len(values) != wanted:
            raise InputError(
                Message(
                    "Numbers needed: {wanted}. Given: {given}.", wanted=wanted, given=len(values)
                )
            )
        return values


@dataclass(frozen=True, slots=True)
class KMeansResult:
    centroids: list[float]
    indices: list[int]
    reconstruction: list[float]
    errors: list[float]
    mse: float
    best_mse: float
    original_bits: int
    total_bits: int
    ratio: float
    converged: bool
    step: int
    last_step: int
    move: str  # start, assign, update or settle
    reassigned: int  # weights that this move gave to another centroid
    revived: int  # centroids that this move found empty, and moved


def compute(params: KMeansParams) -> KMeansResult:
    weights = np.array(params.weights)
    clusters = codebook_size(params.bits)
    if params.start:
        start = np.sort(params.start)
    else:
        start = kmeans.starting_centroids(weights, clusters, params.init, params.seed)
    states = list(kmeans.lloyd(weights, start))
    step = clamp_step(params.step, len(states) - 1)
    move, centroids, indices, revived = states[step]
    best = best_codebook(np.sort(weights), clusters)
    size = storage(SIZE, params.bits)
    shown = _without_float_noise(centroids, max(map(abs, params.weights)))
    earlier = states[step - 1].indices if move == "assign" else indices
    return KMeansResult(
        centroids=shown.tolist(),
        indices=indices.tolist(),
        reconstruction=shown[indices].tolist(),
        errors=(weights - centroids[indices]).tolist(),
        mse=kmeans.mse(weights, centroids, indices),
        best_mse=kmeans.mse(weights, best, kmeans.assign(weights, best)),
        original_bits=size.original_bits,
        total_bits=size.total_bits,
        ratio=float(size.ratio),
        converged=move == "settle",
        step=step,
        last_step=len(states) - 1,
        move=move,
        reassigned=int(np.count_nonzero(indices != earlier)),
        revived=revived,
    )


def _without_float_noise(centroids: kmeans.Floats, largest: float) -> kmeans.Floats:
    """So that a mean of 0 is 0, not −3e−18."""
    return centroids.round(13 - math.floor(math.log10(max(largest, 1e-100)))) + 0.0


KMEANS = Widget("kmeans", Message("K-means, step by step"), KMeansParams, KMeansResult, compute)
