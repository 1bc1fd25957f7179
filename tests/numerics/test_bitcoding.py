import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from app.numerics.bitcoding import gaps_of, pack, positions_of, unpack
from app.numerics.huffman import code_lengths


def test_the_lectures_code_gives_the_lectures_bits():
    assert pack(np.array([0, 1, 2, 3]), [1, 2, 3, 3]) == bytes([0b0_10_110_11, 0b1_0000000])


@given(st.lists(st.integers(0, 40)))
def test_symbols_come_back_and_take_just_their_codes(symbols):
    lengths = code_lengths([symbols.count(each) for each in range(41)])
    data = pack(np.array(symbols, np.intp), lengths)
    assert unpack(data, lengths, len(symbols)).tolist() == symbols
    assert len(data) == -(-sum(lengths[each] for each in symbols) // 8)


def test_the_longest_codes_come_back_at_every_offset():
    lengths = [*range(1, 32), 31]
    symbols = [31, 30, 0] * 9
    assert unpack(pack(np.array(symbols), lengths), lengths, 27).tolist() == symbols


def test_a_long_gap_takes_fillers():
    assert gaps_of(np.array([0, 1, 5, 13]), 3).tolist() == [0, 0, 3, 0, 3, 3, 1]


@given(st.sets(st.integers(0, 3000)), st.integers(1, 255))
def test_positions_come_back(positions, filler):
    gaps = gaps_of(np.array(sorted(positions), np.intp), filler)
    assert positions_of(gaps, filler).tolist() == sorted(positions)
    assert (gaps <= filler).all()
