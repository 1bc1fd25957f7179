from datetime import UTC, datetime, timedelta

from app.learning.attempts import Attempt
from app.learning.cohort import commonest_misconceptions, profile, spread

START = datetime(2027, 1, 4, tzinfo=UTC)


def student(*answers):
    """Each is True, False, or the misconception that a wrong answer showed."""
    return profile(
        [
            Attempt(
                item,
                "ratio",
                START + timedelta(minutes=item),
                correct=answer is True,
                misconception=answer if isinstance(answer, str) else None,
            )
            for item, answer in enumerate(answers)
        ]
    )


def test_misconceptions_are_ranked_by_students_not_by_answers():
    profiles = [student(*["rare"] * 50), student("common"), student("common", False)]
    assert commonest_misconceptions(profiles) == [("common", 2, 0), ("rare", 1, 0)]


def test_a_misconception_is_held_until_three_right_answers_and_can_return():
    right = [True] * 3
    profiles = [student("x", True, True), student("x", *right), student("x", *right, "x")]
    assert commonest_misconceptions(profiles) == [("x", 2, 1)]
    assert commonest_misconceptions(profiles[1:2]) == []


def test_spread_weighs_each_student_alike():
    profiles = [student(*[True] * 30), student(False), student()]
    assert spread(profiles, "ratio") == ("ratio", 1, 1, 1, 0.5)
    assert spread(profiles, "untried") == ("untried", 0, 0, 3, None)
