from dataclasses import fields

import pytest

from app.lab.experiments import EXPERIMENTS, RATE, Finding
from app.lab.results import Diverged, Result, Stage


def scoring(accuracy):
    empty = dict.fromkeys(field.name for field in fields(Result))
    return Result(**empty | {"stages": (Stage("huffman", accuracy, 9000),), "file": bytes(90)})


@pytest.mark.parametrize("experiment", EXPERIMENTS.values(), ids=EXPERIMENTS)
def test_claims_are_judged_on_the_plotted_runs(experiment):
    outcomes = dict.fromkeys(experiment.recipes, scoring(0.95))
    assert {finding.verdict for finding in experiment.findings(outcomes)} == {"close"}
    assert {y for series in experiment.chart(outcomes).series for y in series.y} == {95}


@pytest.mark.parametrize(
    ("second", "verdict"),
    [
        (scoring(0.941), "holds"),
        (scoring(0.942), "close"),
        (scoring(0.96), "close"),
        (scoring(0.961), "reversed"),
        (Diverged("pruning"), "holds"),
    ],
)
def test_a_verdict_needs_a_whole_point(second, verdict):
    assert Finding(RATE.claims[0], (scoring(0.951), second)).verdict == verdict


def test_a_diverged_run_is_left_off_the_plot():
    outcomes = dict.fromkeys(RATE.recipes, scoring(0.95)) | {RATE.recipes[-1]: Diverged("pruning")}
    assert RATE.chart(outcomes).series[0].x == [0.01, 0.1, 0.3, 1, 3]
