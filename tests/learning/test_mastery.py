import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.learning.mastery import mastery_by_skill
from tests.learning.records import sitting


def mastery(attempts):
    return mastery_by_skill(attempts)["a"]


@pytest.mark.parametrize(
    ("marks", "stage"),
    [
        ("+++", "learning"),
        ("++++", "secure"),
        ("hhhhhhhh", "learning"),
        ("++++++-", "learning"),
        ("++++++-++", "secure"),
        ("--------++++", "secure"),
        ("+-+-+-+-+-+", "learning"),
    ],
)
def test_stages(marks, stage):
    assert mastery(sitting(marks)).stage == stage


def test_a_second_try_at_an_item_changes_nothing():
    assert mastery(sitting("-+++++", item="quiz")) == (0, 1, 0)
    assert mastery(sitting("+-----", item="quiz")) == (0.35, 1, 1)


def test_a_quiz_counts_for_less_the_easier_it_is_to_guess():
    two, four, typed = (mastery(sitting("+", choices=n)).level for n in (2, 4, 0))
    assert 0 < two < four < typed


def test_a_quiz_with_no_skill_is_no_skill():
    assert mastery_by_skill(sitting("+", skill=None)) == {}


@given(st.text("+-h", min_size=1))
def test_only_an_unaided_right_answer_raises_it(marks):
    before, right, hinted, wrong = (mastery(sitting(marks + m)).level for m in ("", "+", "h", "-"))
    assert 0 <= wrong <= before == hinted <= right <= 1
