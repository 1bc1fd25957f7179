"""Puts the passages that match a query in order, by BM25."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from app.course.search.passages import Passage
from app.course.search.postings import Flags, Numbers
from app.course.search.query import Query

# Counting a word's uses costs a scan of the whole section, so only the likeliest are counted.
_MOST_COUNTS = 1_000
_SATURATION, _LENGTH_EFFECT = 1.2, 0.6  # BM25's k1 and b
_HEADING, _TITLE, _PHRASE = 2.0, 0.3, 1.0  # what each adds to a word's score, which is at most 2.2
_NEARLY = 0.6  # of what the best partial match holds


@dataclass(frozen=True)
class Found:
    """Where a query's words are: a row for each needle, and a column for each passage."""

    query: Query
    in_text: Flags
    in_heading: Flags
    in_title: Flags  # the lecture's, which may supply some of a match's words but not all

    def with_every_word(self) -> Numbers:
        return np.flatnonzero((self.in_text | self.in_title).all(0) & self.in_text.any(0))

    def with_most_words(self) -> Numbers:
        """A rare word counts for more than a common one."""
        held = self._rarity() @ (self.in_text | self.in_title) * self.in_text.any(0)
        return np.flatnonzero(held > _NEARLY * held.max(initial=0))

    def ranked(self, matches: Numbers, passages: Sequence[Passage]) -> list[int]:
        if not len(matches):
            return []
        rarity = self._rarity()
        placed = rarity @ (_HEADING * self.in_heading + _TITLE * self.in_title)
        likeliest = matches[np.argsort(-(placed + rarity @ self.in_text)[matches], kind="stable")]
        counted, rest = np.split(likeliest, [_MOST_COUNTS // len(rarity)])
        chosen = [passages[at] for at in counted]
        in_order = np.array([self._in_order(passage) for passage in chosen])
        scores = placed[counted] + rarity @ self._uses(chosen) + _PHRASE * rarity.sum() * in_order
        return [*counted[np.argsort(-scores, kind="stable")].tolist(), *rest.tolist()]

    def _rarity(self) -> np.ndarray:
        holding = np.count_nonzero(self.in_text, axis=1)
        return np.asarray(np.log((self.in_text.shape[1] + 1) / (holding + 0.5)))

    def _uses(self, passages: Sequence[Passage]) -> np.ndarray:
        """Each further use of a word adds less, and less again in a long passage."""
        texts = [passage.text for passage in passages]
        uses = np.array(
            [[max(map(text.count, needle)) for text in texts] for needle in self.query.needles]
        )
        lengths = np.array([len(text) for text in texts])
        length = 1 - _LENGTH_EFFECT + _LENGTH_EFFECT * lengths / lengths.mean()
        return np.asarray(uses * (_SATURATION + 1) / (uses + _SATURATION * length))

    def _in_order(self, passage: Passage) -> int:
        return (self.query.phrase in passage.text) + (self.query.phrase == passage.heading)
