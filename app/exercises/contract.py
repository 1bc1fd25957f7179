"""What an exercise is: a way to draw numbers, and the problem that those numbers make."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from random import Random
from typing import Any, Self

from app.exercises.units import label_of, unit_named, with_unit
from app.language.formatting import fixed, number
from app.language.messages import Message, Plural
from app.language.suffixes import Unit
from app.language.translator import Translator

# Plain JSON. Each number is a short decimal, which its float's `repr` gives back exactly.
Givens = dict[str, int | float | list[int | float]]


@dataclass(frozen=True, slots=True)
class SectionLink:
    lecture: str
    section: str


@dataclass(frozen=True, slots=True)
class WidgetLink:
    name: str
    params: Mapping[str, str]


@dataclass(frozen=True, slots=True)
class Row:
    label: Message
    cells: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Mistake:
    """The value that a wrong method gives, and what to tell the student who used it."""

    value: Fraction | int
    misconception: str | None
    feedback: Message | str


@dataclass(frozen=True, slots=True)
class Key:
    """All that the grader needs. Values are in the unit shown: 80 for 80%, and 4 for 4 GB."""

    value: Fraction | int
    unit: Unit | None = None
    mistakes: tuple[Mistake, ...] = ()
    places: int | None = None  # to round to; None where the answer is exact
    margin: Fraction = Fraction(0)  # an author's tolerance
    written_unit: str | None = None  # as an author wrote it; None in a generated problem

    @classmethod
    def written(
        cls, value: Fraction, tolerance: Fraction, unit: str, mistakes: Iterable[Mistake] = ()
    ) -> Self:
        """The key of a fixed question in a lecture."""
        return cls(value, unit_named(unit), tuple(mistakes), margin=tolerance, written_unit=unit)

    @property
    def tolerance(self) -> Fraction:
        """Half of the last place, so that a half may be rounded either way."""
        return self.margin if self.places is None else Fraction(1, 2 * 10**self.places)

    @property
    def label(self) -> Message | str:
        return self.written_unit or label_of(self.unit)

    @property
    def shown(self) -> Message | str:
        text = number(self.value, 12) if self.places is None else fixed(self.value, self.places)
        return with_unit(text, self.unit, self.written_unit)

    def tells_methods_apart(self) -> bool:
        """Whether every method, right or wrong, is still on its own after rounding."""
        values = sorted([self.value, *(mistake.value for mistake in self.mistakes)])
        near = Fraction(1, 50) if self.unit == "times" else 0  # ratios are often quoted loosely
        return all(b - a > max(4 * self.tolerance, near * b) for a, b in pairwise(values))


@dataclass(frozen=True, slots=True)
class Problem:
    question: Message
    key: Key
    hints: tuple[Message, ...]
    solution: tuple[Message, ...]
    widget: WidgetLink | None = None  # set to this problem's numbers, so it shows the answer
    table: tuple[Row, ...] = ()

    @property
    def prompt(self) -> Message:
        return Message(
            "{question} {precision}", question=self.question, precision=_precision(self.key)
        )

    def text(self, translator: Translator) -> str:
        rows = (f"{translator.text(row.label)}: {', '.join(row.cells)}" for row in self.table)
        return "\n".join([translator.text(self.prompt), *rows])


@dataclass(frozen=True, slots=True)
class Exercise:
    skill: str
    title: Message
    section: SectionLink
    draw: Callable[[Random], Givens]
    pose: Callable[..., Problem]  # takes the givens by name, with decimals as exact fractions

    def generate(self, rng: Random) -> Givens:
        """Draws again until no wrong method lands on the answer, or on another wrong method."""
        while True:
            givens = self.draw(rng)
            if self.problem(givens).key.tells_methods_apart():
                return givens

    def problem(self, givens: Mapping[str, Any]) -> Problem:
        return self.pose(**{name: _exact(value) for name, value in givens.items()})


def _exact(given: object) -> object:
    if isinstance(given, list):
        return [_exact(item) for item in given]
    return Fraction(repr(given)) if isinstance(given, float) else given


def _precision(key: Key) -> Message:
    if key.places is None:
        if key.unit in ("bits", "count", "steps"):
            return Message("Give a whole number.")
        return Message("Give the exact value.")
    if key.unit == "percent":
        return Plural(
            "Give a percentage, to {n} decimal place.",
            "Give a percentage, to {n} decimal places.",
            key.places,
        )
    return Plural("Answer to {n} decimal place.", "Answer to {n} decimal places.", key.places)
