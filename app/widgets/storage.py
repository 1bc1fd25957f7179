"""What quantizing a layer saves, and what it costs in error."""

import math
import threading
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated

import numpy as np
from pydantic import Field, ValidationInfo, field_validator

from app.charts import Axis, Chart, Series
from app.language.fields import DECIMAL, WHOLE
from app.language.formatting import number
from app.language.messages import Message
from app.numerics.codebook import best_codebook
from app.numerics.kmeans import assign, mse
from app.numerics.storage import codebook_size, limit_ratio, smallest_count_that_shrinks, storage
from app.widgets import example
from app.widgets.contract import Count, Params, Widget, alone, from_magnitude

ALL_BITS = tuple(range(1, 9))
LARGEST_SAMPLE = 100_000
_ONE_AT_A_TIME = threading.Lock()  # a large layer takes 10 MB, and most of a core
_DECADES = tuple(10.0**-power for power in range(12))


class StorageParams(Params):
    bits: Annotated[int, Field(ge=ALL_BITS[0], le=ALL_BITS[-1]), WHOLE] = 2
    count: Count | None = Field(None, description="Weights in the layer. Left out: 16.")
    magnitude: Annotated[float, Field(ge=0, le=12), DECIMAL] | None = Field(
        None, description="The count as a power of ten, instead of count."
    )

    @field_validator("magnitude")
    @classmethod
    def _instead_of_count(cls, magnitude: float, info: ValidationInfo) -> object:
        return alone(magnitude, info, "count")


@dataclass(frozen=True, slots=True)
class StorageResult:
    count: int
    original_bits: int
    index_bits: int
    codebook_bits: int
    total_bits: int
    ratio: float
    limit: float
    smallest_count: int  # that shrinks at these bits
    mse: float
    variance: float
    measured: int  # weights that mse and variance were measured on
    lossless_bits: int | None  # the fewest at which mse is zero


def compute(params: StorageParams) -> StorageResult:
    count = params.count or len(example.WEIGHTS)
    if params.magnitude is not None:
        count = from_magnitude(params.magnitude)
    size = storage(count, params.bits)
    measured = min(count, LARGEST_SAMPLE)
    variance, errors = _measure(measured)
    return StorageResult(
        count=count,
        original_bits=size.original_bits,
        index_bits=size.index_bits,
        codebook_bits=size.codebook_bits,
        total_bits=size.total_bits,
        ratio=float(size.ratio),
        limit=float(limit_ratio(params.bits)),
        smallest_count=smallest_count_that_shrinks(params.bits),
        mse=errors[params.bits - 1],
        variance=variance,
        measured=measured,
        lossless_bits=ALL_BITS[errors.index(0)] if 0 in errors else None,
    )


@lru_cache(maxsize=1024)
def _measure(count: int) -> tuple[float, tuple[float, ...]]:
    """A layer's variance, and its MSE at each number of bits."""
    with _ONE_AT_A_TIME:
        if count == len(example.WEIGHTS):
            layer = np.sort(example.WEIGHTS)
        else:
            layer = np.sort(np.random.default_rng(0).standard_normal(count))
        books = (best_codebook(layer, codebook_size(bits)) for bits in ALL_BITS)
        return float(layer.var()), tuple(mse(layer, book, assign(layer, book)) for book in books)


def chart(params: StorageParams, result: StorageResult) -> Chart:
    ratios = [float(storage(result.count, bits).ratio) for bits in ALL_BITS]
    limits = [float(limit_ratio(bits)) for bits in ALL_BITS]
    errors = _measure(result.measured)[1]
    return Chart(
        x=Axis(Message("Bits per index, N"), ticks=ALL_BITS, range=(0.7, 8.3)),
        y=Axis(Message("Compression ratio"), suffix="×", range=(0, 34)),
        second_y=Axis(Message("Mean squared error"), log=True, ticks=_DECADES),
        series=(
            Series(Message("Compression ratio"), ALL_BITS, ratios),
            Series(Message("The 32/N limit"), ALL_BITS, limits, "dashed", colour=7),
            Series(Message("Mean squared error"), ALL_BITS, errors, colour=1, on_second_axis=True),
            Series(Message("Your setting"), [params.bits], [result.ratio], "highlight", colour=0),
        ),
    )


def rivals(result: StorageResult) -> dict[str, str]:
    position = round(math.log10(result.count) * 5) / 5
    return {"count": number(result.count), "magnitude": number(position)}


STORAGE = Widget(
    "storage",
    Message("Bits against storage"),
    StorageParams,
    StorageResult,
    compute,
    chart=chart,
    rivals=rivals,
    threaded=True,
)
