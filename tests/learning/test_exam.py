from collections import Counter
from datetime import timedelta
from random import Random

import pytest

from app.learning.exam import compose, report, time_allowed, time_left
from tests.learning.records import on_day


def names(prefix, count):
    return [f"{prefix}{i}" for i in range(count)]


@pytest.mark.parametrize(
    ("skills", "questions", "problems", "picked"),
    [(17, 15, 9, 3), (17, 0, 12, 0), (0, 15, 0, 12), (2, 15, 6, 6), (1, 1, 3, 1), (0, 0, 0, 0)],
)
def test_an_exam_makes_the_most_of_what_the_course_has(skills, questions, problems, picked):
    items = compose(names("s", skills), names("q", questions), Random(0))
    asked = Counter(item.id for item in items if item.kind == "skill")
    assert (asked.total(), len(asked)) == (problems, min(problems, skills))
    assert len(items) - problems == len({i for i in items if i.kind == "question"}) == picked
    assert time_allowed(items) == timedelta(minutes=3 * problems + picked)


def test_any_skill_can_come_up_in_any_place():
    skills = names("s", 17)
    assert {compose(skills, [], Random(seed))[0].id for seed in range(200)} == set(skills)


def test_time_left_stops_at_zero():
    assert [time_left(on_day(1), on_day(day)).days for day in (0, 1, 2)] == [1, 0, 0]


def test_the_report_puts_the_weakest_skill_first_and_counts_blanks_against_it():
    result = report([("a", True), (None, True), ("b", None), (None, False), ("b", False)])
    assert result.total == (2, 4, 5)
    assert list(result.by_skill.items()) == [("b", (0, 1, 2)), (None, (1, 2, 2)), ("a", (1, 1, 1))]
    assert report([]).total.share == 0
