import pytest

from app.lab.plan import plan
from app.lab.recipe import REFERENCE, Recipe


def legs(**choices):
    return [step.work for step in plan(Recipe(**choices)) if step.phase == "pruning"]


def test_other_bits_redo_only_the_last_step():
    assert plan(Recipe(bits=5))[:-1] == plan(REFERENCE)[:-1]
    assert plan(Recipe(bits=5))[-1] != plan(REFERENCE)[-1]


@pytest.mark.parametrize(
    "change",
    [
        {"penalty": "l1"},
        {"strength": 0.001},
        {"sparsity": 0.9},
        {"retraining": "once"},
        {"rate": 0.1},
        {"tune": False},
        {"seed": 1},
    ],
)
def test_no_choice_is_answered_from_another_recipes_cache(change):
    assert plan(Recipe(**change))[-1] != plan(REFERENCE)[-1]


@pytest.mark.parametrize(
    ("fixed", "idle"),
    [
        ({"penalty": "none"}, {"strength": 0.001}),
        ({"retraining": "none"}, {"rate": 0.1}),
        ({"sparsity": 0}, {"retraining": "once"}),
        ({"bits": 32}, {"tune": False}),
    ],
)
def test_a_choice_with_no_effect_costs_no_new_run(fixed, idle):
    assert plan(Recipe(**fixed)) == plan(Recipe(**fixed, **idle))


def test_one_shot_and_iterative_retrain_equally_long():
    for retraining in ("once", "iterative"):
        assert sum(leg.stop - leg.start for leg in legs(retraining=retraining)) == 32


def test_each_round_cuts_the_same_share_of_the_survivors():
    cuts = [leg.cut for leg in legs(sparsity=31 / 32) if leg.cut]
    assert cuts == pytest.approx([1 / 2, 3 / 4, 7 / 8, 15 / 16, 31 / 32])
