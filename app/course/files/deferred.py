"""Work put off until it is needed, so that a large course is ready before it is all parsed."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class Deferred(Generic[T]):
    """Takes no lock: two threads may both compute the value, but neither waits for the other."""

    __slots__ = ("_compute", "_value")

    def __init__(self, compute: Callable[[], T]) -> None:
        self._compute = compute
        self._value: T | None = None

    @property
    def ready(self) -> bool:
        return self._value is not None

    def __call__(self) -> T:
        if self._value is None:
            self._value = self._compute()
        return self._value


class DeferredSequence(Sequence[T]):
    __slots__ = ("_items",)

    def __init__(self, compute: Callable[[], Sequence[T]]) -> None:
        self._items = Deferred(compute)

    def __getitem__(self, index: Any) -> Any:
        return self._items()[index]

    def __iter__(self) -> Iterator[T]:
        return iter(self._items())

    def __len__(self) -> int:
        return len(self._items())
