"""Trains a network's weights by stochastic gradient descent, leaving pruned ones at zero."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Literal

import numpy as np

from app.numerics.network import Floats, Labels, Network, gradients, live_units, narrowed, widened
from app.numerics.penalties import l1_stride, l2_factor

Batch = tuple[Floats, Labels]
Penalty = Literal["none", "l1", "l2"]

MOMENTUM = 0.9
# L1 stops a weight here rather than at zero, which would count as pruned.
_ALMOST_ZERO = 1e-8


def falling_rates(first: float, steps: int) -> list[float]:
    """A straight line down towards zero."""
    return [first * (1 - step / steps) for step in range(steps)]


def train(
    network: Network,
    batches: Iterable[Batch],
    rates: Iterable[float],
    penalty: Penalty = "none",
    strength: float = 0,
) -> Network:
    """One step for each rate, along a running mean of the gradients."""
    live = live_units(network)
    network = narrowed(network, live)
    arrays = [array for layer in network for array in layer]
    velocities = [np.zeros_like(array) for array in arrays]
    masks = [(layer.weights != 0).astype(np.float32) for layer in network]
    for rate, (inputs, labels) in zip(rates, batches, strict=False):
        found = gradients(network, inputs.compress(live[0], axis=1), labels)
        slopes = [array for layer in found for array in layer]
        for array, velocity, slope in zip(arrays, velocities, slopes, strict=True):
            velocity *= MOMENTUM
            velocity += slope
            array -= np.multiply(velocity, rate * (1 - MOMENTUM), out=slope)
        for (weights, _), mask in zip(network, masks, strict=True):
            _penalise(weights, penalty, Fraction(strength), Fraction(rate))
            weights *= mask
    return widened(network, live)


def _penalise(weights: Floats, penalty: Penalty, strength: Fraction, rate: Fraction) -> None:
    if penalty == "l2":
        weights *= float(l2_factor(strength, rate))
    elif penalty == "l1":
        sizes = np.abs(weights)
        sizes -= float(l1_stride(strength, rate))
        np.copysign(sizes.clip(_ALMOST_ZERO, np.inf, out=sizes), weights, out=weights)
