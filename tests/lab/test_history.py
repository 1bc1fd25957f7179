import pytest

from app.lab.history import MOST_RUNS, Run, read_runs, with_run, write_runs
from app.lab.recipe import Recipe


def run(seed, **choices):
    return Run(recipe=Recipe(seed=seed, **choices), bytes=9000 + seed, accuracy=0.963)


def test_runs_come_back_from_an_address():
    runs = [run(0), run(1, penalty="l1", strength=1e-5, sparsity=0.995, tune=False, bits=32)]
    assert read_runs(write_runs(runs)) == runs


def test_only_the_latest_runs_are_kept_and_a_repeat_moves_to_the_end():
    runs = [run(seed) for seed in range(30)]
    assert read_runs(write_runs(runs)) == runs[-MOST_RUNS:]
    assert with_run(runs, run(99)) == [*runs[-11:], run(99)]
    assert with_run(runs[:3], run(0)) == [run(1), run(2), run(0)]


@pytest.mark.parametrize(
    "mangled", ["", "9000_0.9_l2", "0_0.9_l2_0_0_once_1_3_true_0", "9_nan_l2_0_0_once_1_3_true_0"]
)
def test_a_mangled_run_does_not_lose_the_others(mangled):
    assert read_runs(f"{write_runs([run(1)])},{mangled}") == [run(1)]
