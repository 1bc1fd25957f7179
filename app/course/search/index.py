"""Keeps a course's passages, and ranks those that match a query."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from math import log

from markupsafe import Markup

from app.course.model import Course, Lecture
from app.course.search.passages import Passage, passages_of
from app.course.search.query import Needle, Query
from app.course.search.snippets import marked, snippet

PAGE_SIZE = 20

# Counting a word's uses costs a scan of the whole section. A query that would need more counts than
# this says little: sections whose heading matches are ranked first, and the rest keep their order.
_MOST_COUNTS = 1_500
_SATURATION, _LENGTH_EFFECT = 1.2, 0.6  # BM25's k1 and b
_HEADING, _TITLE, _PHRASE = 2.0, 0.3, 1.0  # what each adds to a word's score, which is at most 2.2


@dataclass(frozen=True)
class Hit:
    lecture: Lecture
    section_id: str  # empty for the top of the page
    heading: Markup
    snippet: Markup


@dataclass(frozen=True)
class Results:
    hits: list[Hit]
    total: int


class Index:
    """Parses and folds each page once, and again only if it is edited. Use it from one thread."""

    def __init__(self) -> None:
        self._course: Course | None = None
        self._by_lecture: dict[Lecture, list[Passage]] = {}
        self._by_language: dict[str, list[Passage]] = {}

    def add(self, lecture: Lecture) -> list[Passage]:
        if lecture not in self._by_lecture:
            self._by_lecture[lecture] = passages_of(lecture)
        return self._by_lecture[lecture]

    def search(self, course: Course, code: str, query: Query, page: int = 1) -> Results:
        passages = self._passages(course, code)
        ranked = _ranked(passages, query) if query.needles else []
        shown = ranked[(page - 1) * PAGE_SIZE : page * PAGE_SIZE]
        return Results([_hit(passage, query) for passage in shown], len(ranked))

    def _passages(self, course: Course, code: str) -> list[Passage]:
        if course is not self._course:
            current = {each for versions in course.lectures.values() for each in versions.values()}
            self._by_lecture = {
                each: self._by_lecture[each] for each in current & {*self._by_lecture}
            }
            self._course, self._by_language = course, {}
        if code not in self._by_language:
            self._by_language[code] = [
                passage
                for path in course.paths
                # An untranslated page shares the passages of the text that is shown in its place.
                for passage in self.add(course.lectures[path][course.lecture(path, code).language])
            ]
        return self._by_language[code]


def _ranked(passages: list[Passage], query: Query) -> list[Passage]:
    rarity = {needle: _rarity(passages, needle) for needle in query.needles}
    needles = sorted(rarity, key=rarity.__getitem__, reverse=True)
    matches = _matches(passages, needles)
    if not matches:
        return []
    most = _MOST_COUNTS // len(needles)
    if len(matches) > most:
        matches.sort(key=lambda passage: needles[0][0] not in passage.heading)
    counted = matches[:most]
    usual_length = sum(len(passage.text) for passage in counted) / len(counted)

    def score(passage: Passage) -> float:
        length = 1 - _LENGTH_EFFECT + _LENGTH_EFFECT * len(passage.text) / usual_length
        total = sum(rarity[needle] * _word_score(passage, needle, length) for needle in needles)
        in_order = (query.phrase in passage.text) + (query.phrase == passage.heading)
        return total + _PHRASE * sum(rarity.values()) * in_order

    return sorted(counted, key=score, reverse=True) + matches[most:]


def _matches(passages: list[Passage], needles: Sequence[Needle]) -> list[Passage]:
    """Passages with every word. The lecture's title may supply some of them, but not all."""
    for needle in needles:
        one, other = needle[0], needle[-1]  # spelt out, since this loop is the cost of a search
        passages = [
            passage
            for passage in passages
            if one in passage.text
            or one in passage.title
            or (other is not one and (other in passage.text or other in passage.title))
        ]
    spellings = [spelling for needle in needles for spelling in needle]
    return [
        passage
        for passage in passages
        if (one not in passage.title and other not in passage.title)
        or any(map(passage.text.__contains__, spellings))
    ]


def _rarity(passages: list[Passage], needle: Needle) -> float:
    """BM25's inverse document frequency, from a sample of the course."""
    sample = passages[:: len(passages) // 150 + 1]
    holding = len(_matches(sample, [needle]))
    return log(1 + (len(sample) - holding + 0.5) / (holding + 0.5))


def _word_score(passage: Passage, needle: Needle, length: float) -> float:
    uses = max(map(passage.text.count, needle))
    return (
        uses * (_SATURATION + 1) / (uses + _SATURATION * length)
        + _HEADING * any(map(passage.heading.__contains__, needle))
        + _TITLE * any(map(passage.title.__contains__, needle))
    )


def _hit(passage: Passage, query: Query) -> Hit:
    lecture, section = passage.lecture, passage.section
    heading = escape(section.title if section else lecture.title, quote=False)
    return Hit(
        lecture,
        section.id if section else "",
        marked(heading, query, lecture.language),
        snippet(passage, query),
    )
