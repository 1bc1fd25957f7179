"""Keeps a course's passages, and finds those that match a query."""

from dataclasses import dataclass, replace
from html import escape

import numpy as np
from markupsafe import Markup

from app.course.model import Course, Lecture
from app.course.search.passages import Passage, passages_of
from app.course.search.postings import Flags, Numbers, Postings
from app.course.search.query import Query
from app.course.search.ranking import Found
from app.course.search.snippets import marked, snippet

PAGE_SIZE = 20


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
    partial: bool = False  # no section holds every word, and these come closest


class Index:
    """Parses and folds each page once, and again only if it is edited. Use it from one thread."""

    def __init__(self) -> None:
        self._course: Course | None = None
        self._by_lecture: dict[Lecture, dict[int, Passage]] = {}  # by number in the postings
        self._by_language: dict[str, tuple[Numbers, list[Passage]]] = {}
        self._texts, self._headings, self._titles = Postings(), Postings(), Postings()

    def add(self, lecture: Lecture) -> dict[int, Passage]:
        if lecture not in self._by_lecture:
            self._by_lecture[lecture] = {self._post(each): each for each in passages_of(lecture)}
        return self._by_lecture[lecture]

    def search(self, course: Course, code: str, query: Query, page: int = 1) -> Results:
        if not query.needles:
            return Results([], 0)
        numbers, passages = self._shown_in(course, code)
        found = self._find(query, numbers)
        matches = found.with_every_word()
        if partial := not len(matches):
            if query.keywords != query.needles:
                found = self._find(replace(query, needles=query.keywords), numbers)
            matches = found.with_most_words()
        shown = found.ranked(matches, passages)[(page - 1) * PAGE_SIZE : page * PAGE_SIZE]
        return Results([_hit(passages[at], found.query) for at in shown], len(matches), partial)

    def _post(self, passage: Passage) -> int:
        self._headings.add(passage.heading)
        self._titles.add(passage.title)
        return self._texts.add(passage.text)

    def _find(self, query: Query, numbers: Numbers) -> Found:
        def within(postings: Postings) -> Flags:
            return np.array([postings.holding(needle, numbers) for needle in query.needles])

        return Found(query, within(self._texts), within(self._headings), within(self._titles))

    def _shown_in(self, course: Course, code: str) -> tuple[Numbers, list[Passage]]:
        if course is not self._course:
            self._follow(course)
        if code not in self._by_language:
            shown: dict[int, Passage] = {}
            for path in course.paths:
                # An untranslated page shares the passages of the text that is shown in its place.
                shown |= self.add(course.lectures[path][course.lecture(path, code).language])
            self._by_language[code] = np.fromiter(shown, np.intp), list(shown.values())
        return self._by_language[code]

    def _follow(self, course: Course) -> None:
        """Lets go of what has been edited. Once that is most of the index, it starts afresh."""
        current = {each for versions in course.lectures.values() for each in versions.values()}
        kept = {each: self._by_lecture[each] for each in current & self._by_lecture.keys()}
        if 2 * sum(map(len, kept.values())) < len(self._texts):
            self._texts, self._headings, self._titles = Postings(), Postings(), Postings()
            kept = {}
        self._course, self._by_lecture, self._by_language = course, kept, {}


def _hit(passage: Passage, query: Query) -> Hit:
    lecture, section = passage.lecture, passage.section
    heading = escape(section.title if section else lecture.title, quote=False)
    return Hit(
        lecture,
        section.id if section else "",
        marked(heading, query, lecture.language),
        snippet(passage, query),
    )
