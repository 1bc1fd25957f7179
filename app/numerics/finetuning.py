"""Fine-tuning shared weights: group the gradients by index, sum, and subtract."""

from fractions import Fraction
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

Value = TypeVar("Value", Fraction, NDArray[np.float64])


def gradient_sums(
    indices: NDArray[np.integer], gradients: NDArray[np.floating], clusters: int
) -> NDArray[np.float64]:
    return np.bincount(indices, gradients, clusters).astype(np.float64, copy=False)


def descend(centroid: Value, gradient: Value, rate: Fraction) -> Value:
    if isinstance(gradient, Fraction):
        return centroid - rate * gradient
    return centroid - float(rate) * gradient
