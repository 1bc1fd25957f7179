"""The pruning lecture's numbers, and what its prompts promise, in each language."""

import re
from fractions import Fraction
from itertools import pairwise

import numpy as np
import pytest
from markupsafe import Markup

from app.numerics import penalties
from app.numerics.pruning import kept, ratio_of, sparsity_of, survivors_cut
from tests.content.passages import percent, rounded, share

ALEXNET = 61_000_000
EXAMPLE = WEIGHT, STRENGTH, RATE = Fraction("0.05"), Fraction("0.01"), Fraction("0.1")


def millions(count):
    return rounded(Fraction(count, 10**6), 1)


def test_the_accuracy_table_is_read_off_the_curves(read):
    section = read("pruning#accuracy-curves")
    [rows] = section.tables
    for curve, points in zip(section.curves, (rows[:4], rows[4:7], rows[7:]), strict=True):
        for pruned, change in points:
            assert change == pytest.approx(np.interp(pruned, *np.transpose(curve)), abs=0.16)


def test_the_lossless_limits_are_where_the_curves_leave_zero(read):
    section = read("pruning#accuracy-curves")
    for curve in section.curves[1:]:
        limit = max(pruned for pruned, change in curve if change >= 0)
        assert section.lists([rounded(limit), rounded(ratio_of(share(limit)))])


def test_the_schedule_table(read):
    section = read("pruning#iterative-pruning")
    targets = [share(target) for target in (0, 30, 50, 70, 80, 90)]
    rows = [
        [percent(after), rounded(ratio_of(after), 2), percent(survivors_cut(before, after))]
        for before, after in pairwise(targets)
    ]
    assert section.tables == [rows]
    assert [rounded(ratio, 2) for ratio in section.widget().ratios] == [row[1] for row in rows]


def test_one_round_on_a_hundred_weights(read):
    before, after = share(50), share(70)
    removed = kept(100, before) - kept(100, after)
    assert read("pruning#iterative-pruning").states(removed, percent(survivors_cut(before, after)))


def test_the_schedule_prompts(read):
    widget = read("pruning#iterative-pruning").widget
    assert max(widget().survivors_cut) == widget().survivors_cut[-1]
    assert widget(targets="90%").ratios == widget().ratios[-1:]
    assert widget(targets="50%, 75%, 87.5%").survivors_cut == [0.5] * 3


def test_alexnet_at_five_and_nine_times(read):
    section = read("pruning#sparsity-and-ratio")
    five, nine = (sparsity_of(Fraction(ratio)) for ratio in (5, 9))
    assert section.tables == [
        [[ratio_of(s), percent(s), millions(kept(ALEXNET, s))] for s in (five, nine)]
    ]
    further = kept(ALEXNET, five) - kept(ALEXNET, nine)
    assert section.states(millions(further), rounded(ALEXNET / 6_700_000, 1))
    assert section.widget().kept == kept(ALEXNET, five)


def test_nine_times_is_not_ninety_per_cent(read):
    assert read("pruning#traps").lists(
        [9, percent(sparsity_of(Fraction(9))), 90, ratio_of(share(90))]
    )


def test_the_penalty_example(read):
    section = read("pruning#regularization")
    assert section.states(
        *map(float, EXAMPLE),
        float(penalties.l1_stride(STRENGTH, RATE)),
        float(penalties.l2_factor(STRENGTH, RATE)),
        penalties.l1_zero_step(*EXAMPLE),
    )
    paths = penalties.l1_after, penalties.l2_after
    assert section.tables == [
        [[n, *(rounded(after(*EXAMPLE, n), 4) for after in paths)] for n in (0, 1, 50, 1000)]
    ]


def test_the_penalty_widget_shows_l1_arriving(read):
    widget = read("pruning#regularization").widget
    assert widget().l1_zero_step == penalties.l1_zero_step(*EXAMPLE)
    assert widget(lam=0.02).l1_zero_step == 25


def test_the_penalty_prompts_name_buttons_that_the_widget_has(read, client, lang):
    prompts = read("pruning#regularization").prompts
    names = re.findall("[“«「](.*?)[”»」]", prompts.striptags())
    shown = Markup(client.get(f"/{lang}/widgets/penalty").text).striptags()
    assert len(names) == 2
    for name in names:
        assert name.replace(" ", "") in shown.replace(" ", "")
