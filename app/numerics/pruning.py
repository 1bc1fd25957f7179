"""Sparsity, the ratio that it gives, and which weights go."""

import math
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray


def ratio_of(sparsity: Fraction) -> Fraction:
    return 1 / (1 - sparsity)


def sparsity_of(ratio: Fraction) -> Fraction:
    return 1 - 1 / ratio


def kept(count: int, sparsity: Fraction) -> int:
    """To the nearest whole weight, halves up."""
    return math.floor(count * (1 - sparsity) + Fraction(1, 2))


def survivors_cut(before: Fraction, after: Fraction) -> Fraction:
    """The share of the remaining weights that one round removes."""
    return (after - before) / (1 - before)


def magnitude_mask(weights: NDArray[np.floating], sparsity: Fraction) -> NDArray[np.bool_]:
    """True for exactly `kept` weights: the largest."""
    mask = np.zeros(weights.size, dtype=bool)
    if survivors := kept(weights.size, sparsity):
        mask[np.argpartition(np.abs(weights).ravel(), -survivors)[-survivors:]] = True
    return mask.reshape(weights.shape)
