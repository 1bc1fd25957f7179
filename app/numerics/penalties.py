"""One weight under an L1 or L2 penalty alone.

Exact fractions, because a float loop miscounts L1's steps to zero in about one setting of six.
"""

import math
from fractions import Fraction


def l1_pull(weight: Fraction, strength: Fraction) -> Fraction:
    return strength * ((weight > 0) - (weight < 0))


def l2_pull(weight: Fraction, strength: Fraction) -> Fraction:
    return 2 * strength * weight


def l1_stride(strength: Fraction, rate: Fraction) -> Fraction:
    """What each L1 step takes off the weight's size."""
    return rate * strength


def l2_factor(strength: Fraction, rate: Fraction) -> Fraction:
    """What each L2 step multiplies the weight by."""
    return 1 - rate * l2_pull(Fraction(1), strength)


def l1_zero_step(
    weight: Fraction, strength: Fraction, rate: Fraction, *, clip: bool = True
) -> int | None:
    """The first step after which the weight is exactly zero, if there is one."""
    if not weight:
        return 0
    if not (stride := l1_stride(strength, rate)):
        return None
    strides = abs(weight) / stride
    return math.ceil(strides) if clip or strides.denominator == 1 else None


def l1_after(
    weight: Fraction, strength: Fraction, rate: Fraction, steps: int, *, clip: bool = True
) -> Fraction:
    arrival = l1_zero_step(weight, strength, rate)
    if arrival is not None and steps >= arrival:
        if l1_zero_step(weight, strength, rate, clip=clip) is not None:
            return Fraction(0)
        steps = arrival - (steps - arrival) % 2  # it jumps to and fro across zero
    return weight - steps * rate * l1_pull(weight, strength)


def l2_after(weight: Fraction, strength: Fraction, rate: Fraction, steps: int) -> Fraction:
    return weight * l2_factor(strength, rate) ** steps


def l2_path(
    weight: Fraction, strength: Fraction, rate: Fraction, steps: list[int]
) -> list[float | None]:
    """`l2_after` in floats, which stay quick over thousands of steps. None past their range."""
    start, factor = float(weight), float(l2_factor(strength, rate))
    growth = math.log10(abs(factor)) if factor and start else 0
    return [start and start * factor**step if step * growth < 300 else None for step in steps]
