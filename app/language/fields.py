"""Pydantic field types that read numbers as people type them.

Bounds go before the reader, as in `Annotated[int, Field(ge=1), WHOLE]`, so that OpenAPI shows them.
"""

from fractions import Fraction

from pydantic import BeforeValidator

from app.language.messages import InputError, Message
from app.language.reading import PLAIN_NUMBER, read_number, split_numbers

MAX_LIST_LENGTH = 2000  # characters


def exactly(value: float) -> Fraction:
    """The decimal that was typed, rather than the nearest float's binary value."""
    return Fraction(repr(value))


def _whole(given: object) -> object:
    if not isinstance(given, str):
        return given
    if given.isascii() and given.isdigit() and len(given) < 20:
        return int(given)
    value = read_number(given).plain
    if value.denominator != 1:
        raise InputError(Message("Use a whole number."))
    return int(value)


def _decimal(given: object) -> object:
    if not isinstance(given, str):
        return given
    if PLAIN_NUMBER.fullmatch(given):
        return float(given) + 0.0
    reading = read_number(given)
    if reading.alternative is not None:
        raise InputError(
            Message(
                "That could mean two numbers. Write {large} or {small}.",
                large=str(reading.value),
                small=reading.alternative,
            )
        )
    return float(reading.plain)


def _items(given: object) -> object:
    if not isinstance(given, str):
        return given
    if len(given) > MAX_LIST_LENGTH:
        raise InputError(Message("That list is too long."))
    return split_numbers(given)


WHOLE = BeforeValidator(_whole)
DECIMAL = BeforeValidator(_decimal)
LIST = BeforeValidator(_items)
