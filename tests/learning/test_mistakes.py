from app.learning.mistakes import recurring, to_redo
from tests.learning.records import sitting


def test_a_mistake_waits_until_it_is_answered_right_unaided():
    attempts = sitting("-h", item="hinted") + sitting("-+", item="redone")
    attempts += sitting("+-", item="forgotten") + sitting("+", item="right")
    assert [attempt.item for attempt in to_redo(attempts)] == ["forgotten", "hinted"]


def test_an_item_waits_once_with_its_latest_attempt():
    attempts = sitting("-", item="x") + sitting("-", item="y") + sitting("-", day=1, item="x")
    assert to_redo(attempts) == (attempts[2], attempts[1])


def test_a_misconception_recurs_over_two_items_not_two_tries():
    assert recurring(sitting("--", item="x", misconception="m")) == ()
    assert recurring(sitting("--", item="x", misconception="m"), at_least=1)[0].count == 1
    (found,) = recurring(sitting("--", misconception="m"))
    assert (found.misconception, found.count, found.skill, found.overcome) == ("m", 2, "a", False)


def test_it_is_overcome_by_three_new_right_answers_in_its_skill_until_it_returns():
    def overcome(*later):
        attempts = sitting("+++") + sitting("--", "a", 1, misconception="m")
        return recurring([*attempts, *(each for part in later for each in part)])[0].overcome

    assert not overcome(sitting("++h", day=2))
    assert not overcome(sitting("+++", "b", day=2))
    assert overcome(sitting("+++", day=2))
    assert not overcome(sitting("+++", day=2), sitting("-", day=3, misconception="m"))


def test_one_from_quizzes_with_no_skill_is_overcome_by_redoing_them():
    wrong = sitting("--", None, misconception="m")
    redone = [attempt._replace(correct=True, misconception=None) for attempt in wrong]
    assert not recurring(wrong + redone[:1])[0].overcome
    assert recurring(wrong + redone)[0].overcome


def test_live_ones_come_first_and_then_the_most_frequent():
    attempts = sitting("----", misconception="gone") + sitting("+++", day=1)
    attempts += sitting("--", "b", 2, misconception="rare")
    attempts += sitting("---", "b", 3, misconception="common")
    assert [each.misconception for each in recurring(attempts)] == ["common", "rare", "gone"]
