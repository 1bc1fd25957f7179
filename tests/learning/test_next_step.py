import pytest

from app.learning.next_step import NextStep, skill_to_practise
from app.learning.progress import progress
from tests.learning.records import on_day, sitting

SECURE = sitting("++++") + sitting("++++", "b")


@pytest.mark.parametrize(
    ("attempts", "day", "step"),
    [
        ([], 0, NextStep("read")),
        (sitting("+", None), 0.1, NextStep("practise", "a")),
        (sitting("+-", "b"), 0.1, NextStep("practise", "b")),
        (sitting("++++"), 0.1, NextStep("practise", "b")),
        (sitting("-----"), 0.1, NextStep("redo", count=5)),
        (
            sitting("+") + sitting("--", "b", misconception="m"),
            0.1,
            NextStep("practise", "b", misconception="m"),
        ),
        (SECURE + sitting("-", None), 0.1, NextStep("redo", count=1)),
        (SECURE, 0.1, NextStep("exam")),
        (SECURE, 5, NextStep("review", "a", 2)),
    ],
)
def test_the_next_step(attempts, day, step):
    assert progress(attempts, ["a", "b"], on_day(day)).next_step == step


def test_a_course_with_no_skills_offers_none():
    standing = progress(sitting("--", misconception="m"), [], on_day(9), on_day(10).date())
    assert (standing.mastery, standing.due) == ({}, ())
    assert standing.next_step == NextStep("redo", count=2)
    assert progress(sitting("+"), [], on_day(9)).next_step == NextStep("read")


def test_when_all_is_secure_the_weakest_is_practised():
    standing = progress(sitting("+") + SECURE, ["a", "b"], on_day(0))
    assert skill_to_practise(standing.mastery) == "b"
