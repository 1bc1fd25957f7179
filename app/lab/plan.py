"""Turns a recipe into steps. Recipes that begin alike share their first steps, and so the cache."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache

from app.lab.recipe import Recipe
from app.lab.results import Phase
from app.lab.stages import Leg, Packing
from app.numerics.storage import FLOAT_BITS

LEARNING_RATE = 1.5
DENSE_EPOCHS = 32
# One shot and iterative pruning retrain for equally long, so that the comparison is fair.
RETRAINING_EPOCHS = {"none": (0,), "once": (32,), "iterative": (4, 4, 4, 4, 16)}
# A step is the unit of progress, of cancelling, and of taking turns in the pool.
_MOST_EPOCHS_IN_A_STEP = 8


@dataclass(frozen=True, slots=True)
class Step:
    key: str  # names this work and all that led to it
    work: Leg | Packing = field(compare=False)
    phase: Phase = field(compare=False)
    ends_phase: bool = field(compare=False)


Plan = tuple[Step, ...]


@lru_cache(maxsize=128)
def plan(recipe: Recipe) -> Plan:
    penalty = recipe.penalty if recipe.strength else "none"
    strength = 0 if penalty == "none" else recipe.strength
    dense = Leg(recipe.seed, penalty, strength, LEARNING_RATE, DENSE_EPOCHS, 0, DENSE_EPOCHS)
    retrained = bool(recipe.sparsity) and recipe.retraining != "none"
    tune = recipe.tune and recipe.bits < FLOAT_BITS
    phases: dict[Phase, list[Leg] | list[Packing]] = {
        "training": list(_shortened(dense)),
        "pruning": [leg for whole in _rounds(recipe, dense) for leg in _shortened(whole)],
        "packing": [Packing(recipe.seed, retrained, recipe.bits, tune)],
    }
    steps, key = [], ""
    for phase, works in phases.items():
        for work in works:
            key += repr(work)
            steps.append(Step(key, work, phase, work is works[-1]))
    return tuple(steps)


def _rounds(recipe: Recipe, dense: Leg) -> Iterator[Leg]:
    """Every round cuts the same share of the survivors."""
    rounds = RETRAINING_EPOCHS[recipe.retraining] if recipe.sparsity else ()
    for number, epochs in enumerate(rounds, 1):
        cut = 1 - (1 - recipe.sparsity) ** (number / len(rounds))
        rate = dense.rate * recipe.rate if epochs else 0
        yield replace(dense, rate=rate, epochs=epochs, stop=epochs, cut=cut)


def _shortened(whole: Leg) -> Iterator[Leg]:
    for start in range(0, whole.epochs or 1, _MOST_EPOCHS_IN_A_STEP):
        stop = min(start + _MOST_EPOCHS_IN_A_STEP, whole.epochs)
        yield replace(whole, start=start, stop=stop, cut=0 if start else whole.cut)
