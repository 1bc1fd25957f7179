"""The units of answers: how each is shown, and what a typed number may mean in it."""

from fractions import Fraction

from app.language.messages import InputError, Message
from app.language.reading import Reading, Unit, read_number

_LABELS: dict[Unit | None, Message | str] = {
    "percent": "%",
    "times": Message("×"),
    "bits": Message("bits"),
}
_FACTORS: dict[tuple[Unit | None, Unit | None], Fraction] = {
    ("bytes", "bits"): Fraction(8),
    ("bits", "bytes"): Fraction(1, 8),
}


def label_of(unit: Unit | None) -> Message | str:
    return _LABELS.get(unit, "")


def with_unit(text: str, unit: Unit | None, written: str | None = None) -> Message | str:
    if unit == "percent":
        return f"{text}%"
    if unit == "times":
        return Message("{amount}×", amount=text)
    if written:
        return f"{text} {written}"
    if unit == "bits" and text != "1":
        return Message("{amount} bits", amount=text)
    return text


def meanings(value: Fraction, typed: Unit | None, wanted: Unit | None) -> list[Fraction]:
    """What `value`, typed with one unit, may stand for in another. The likeliest comes first."""
    if typed == "percent":
        return [value if wanted == "percent" else value / 100]
    if wanted == "percent" and typed is None and abs(value) < 1:
        return [value * 100, value]
    if wanted == "percent" and typed is None and abs(value) == 1:
        return [value, value * 100]
    return [value * factor(typed, wanted)]


def factor(typed: Unit | None, wanted: Unit | None) -> Fraction:
    return _FACTORS.get((typed, wanted), Fraction(1))


def as_multiple(written: str) -> Reading | None:
    """What one of an author's unit stands for, if it is a multiple such as "MB" or "million"."""
    try:
        one = read_number(f"1 {written}")
    except InputError:
        return None
    return one if one.value > 1 else None
