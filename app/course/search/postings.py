"""Which texts hold each word, or each character of a script without spaces."""

import re
from array import array
from collections import defaultdict
from collections.abc import Mapping
from functools import partial

import numpy as np
from numpy.typing import NDArray

from app.course.search.query import Needle
from app.course.search.words import UNSPACED

Numbers = NDArray[np.intp]
Flags = NDArray[np.bool_]

_TERM = re.compile(f" [^ \n{UNSPACED}]+|[{UNSPACED}]")


class Postings:
    """Of folded texts, which are numbered as they are added."""

    def __init__(self) -> None:
        self._texts: list[str] = []
        # By a term's first letter, and then by term.
        self._numbers: defaultdict[str, defaultdict[str, array[int]]] = defaultdict(
            lambda: defaultdict(partial(array, "I"))
        )

    def add(self, text: str) -> int:
        number = len(self._texts)
        self._texts.append(text)
        for term in set(_TERM.findall(text)):
            self._numbers[term[:2]][term].append(number)
        return number

    def __len__(self) -> int:
        return len(self._texts)

    def holding(self, needle: Needle, among: Numbers) -> Flags:
        found = np.zeros(len(among), bool)
        for spelling in needle:
            terms = set(_TERM.findall(spelling))
            likely = ~found
            for term in terms:
                likely &= self._with_term(term)[among]
            if terms != {spelling}:
                likely[likely] = [spelling in self._texts[at] for at in among[likely].tolist()]
            found |= likely
        return found

    def _with_term(self, start: str) -> Flags:
        terms: Mapping[str, array[int]] = self._numbers.get(start[:2], {})
        numbers = b"".join([each for term, each in terms.items() if term.startswith(start)])
        flags = np.zeros(len(self._texts), bool)
        flags[np.frombuffer(numbers, np.uintc)] = True
        return flags
