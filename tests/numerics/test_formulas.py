from fractions import Fraction
from itertools import count, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import entropy

from app.numerics import huffman, penalties
from app.numerics.pruning import kept, magnitude_mask, ratio_of, sparsity_of, survivors_cut
from app.numerics.storage import index_width, smallest_count_that_shrinks, storage

hundredths = st.integers(0, 99).map(lambda n: Fraction(n, 100))


@pytest.mark.parametrize(("bits", "total"), [(1, 80), (2, 160), (3, 304), (4, 576)])
def test_storage_of_sixteen_weights(bits, total):
    assert storage(16, bits).total_bits == total
    assert storage(16, bits).ratio == Fraction(512, total)


@pytest.mark.parametrize("bits", range(1, 9))
def test_smallest_count_that_shrinks_agrees_with_a_search(bits):
    assert smallest_count_that_shrinks(bits) == next(
        m for m in count(1) if bits * m + 32 * 2**bits < 32 * m
    )


def test_index_width():
    assert [index_width(k) for k in (2, 3, 4, 5, 16, 17, 256)] == [1, 2, 2, 3, 4, 5, 8]


@given(hundredths)
def test_sparsity_and_ratio_undo_each_other(sparsity):
    assert sparsity_of(ratio_of(sparsity)) == sparsity
    assert ratio_of(sparsity) == Fraction(100, kept(100, sparsity))


def test_going_from_80_to_90_percent_cuts_half_the_survivors():
    assert survivors_cut(Fraction(8, 10), Fraction(9, 10)) == Fraction(1, 2)


@given(hundredths)
def test_the_mask_keeps_exactly_the_largest(sparsity):
    weights = np.random.default_rng(0).standard_normal((10, 10))
    mask = magnitude_mask(weights, sparsity)
    assert mask.sum() == 100 - 100 * sparsity
    assert abs(weights[mask]).min() > abs(weights[~mask]).max(initial=0)


@given(hundredths, st.sampled_from([1, -1]), hundredths, hundredths, st.booleans())
def test_penalties_agree_with_stepping(size, sign, strength, rate, clip):
    exact = size * sign, strength, rate * 3
    l1 = l2 = exact[0]
    first_zero = None
    for step in range(30):
        assert penalties.l1_after(*exact, step, clip=clip) == l1
        assert penalties.l2_after(*exact, step) == l2
        assert penalties.l2_path(*exact, [step]) == [pytest.approx(float(l2))]
        if l1 == 0 and first_zero is None:
            first_zero = step
        moved = l1 - exact[2] * strength * int(np.sign(l1))
        l1 = 0 if clip and moved * l1 < 0 else moved
        l2 -= exact[2] * 2 * strength * l2
    zero_step = penalties.l1_zero_step(*exact, clip=clip)
    assert zero_step == first_zero or (first_zero is None and zero_step >= 30)


@given(st.lists(st.integers(1, 50), min_size=2, max_size=5))
def test_no_prefix_code_beats_huffman(counts):
    codes = huffman.codes(counts)
    assert not any(a.startswith(b) for i, a in enumerate(codes) for b in codes[:i] + codes[i + 1 :])
    # By Kraft's inequality, these are the lengths of every prefix code.
    possible = (n for n in product(range(1, 5), repeat=len(counts)) if sum(0.5**i for i in n) <= 1)
    assert np.dot(counts, huffman.code_lengths(counts)) == min(np.dot(counts, n) for n in possible)
    assert huffman.entropy(counts) == pytest.approx(entropy(counts, base=2))


@pytest.mark.parametrize(
    ("counts", "codes"),
    [
        ([50, 25, 15, 10], ["0", "10", "110", "111"]),
        ([1, 1, 1, 1], ["00", "01", "10", "11"]),
        ([7], ["0"]),
        ([0, 7, 0], ["", "0", ""]),
        ([3, 0, 1], ["0", "", "1"]),
    ],
)
def test_huffman_codes(counts, codes):
    assert huffman.codes(counts) == codes
