"""Prints numbers one way everywhere: Western digits, a true minus, halves away from zero."""

from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache

Number = int | float | Fraction

_WIDE = Context(prec=400, rounding=ROUND_HALF_UP)


@lru_cache(maxsize=4096)
def fixed(value: Number, places: int) -> str:
    """Exactly `places` decimals: 1.50."""
    return _print(_WIDE.quantize(_decimal(value), Decimal(1).scaleb(-places)))


@lru_cache(maxsize=4096)
def number(value: Number, places: int = 6) -> str:
    """At most `places` decimals: 1.5, 1,024."""
    text = fixed(value, places)
    return text.rstrip("0").rstrip(".") if places else text


def significant(value: Number, digits: int = 4) -> str:
    """At most `digits` significant digits, with an exponent when very small or very large."""
    rounded = Context(prec=digits, rounding=ROUND_HALF_UP).normalize(_decimal(value))
    if rounded and not -7 < rounded.adjusted() < 13:
        return f"{rounded:e}".replace("+", "").replace("-", "−")
    return _print(rounded)


def percent(share: Number, places: int = 1) -> str:
    return f"{number(share * 100, places)}%"


def typed(value: Number) -> str:
    """As it belongs in a text box or a URL: no grouping, an ASCII minus, nothing rounded away."""
    if isinstance(value, Fraction):
        exact = _decimal(value)
        return f"{exact:f}" if exact == value else str(value)
    shortest = Decimal(repr(value + 0)).normalize()
    return f"{shortest:f}" if shortest.adjusted() > -12 else f"{shortest:e}"


def _decimal(value: Number) -> Decimal:
    if isinstance(value, Fraction):
        return _WIDE.divide(value.numerator, value.denominator)
    # Fourteen digits drop the float noise that would turn a half such as 0.005825 into ...82499.
    return Decimal(f"{value:.14g}" if isinstance(value, float) else int(value))


def _print(value: Decimal) -> str:
    return f"{value:z,f}".replace("-", "−")
