"""Packs symbols into bytes with a prefix code, and positions into the gaps between them."""

from bisect import bisect
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Symbols = NDArray[np.intp]

LONGEST_CODE = 32


def _canonical(lengths: Sequence[int]) -> tuple[list[int], list[int]]:
    """The symbols in use, shortest code first, and their codes padded to `LONGEST_CODE` bits.

    Codes are handed out in counting order, so the lengths are all that a file has to store.
    """
    order = sorted((s for s, length in enumerate(lengths) if length), key=lengths.__getitem__)
    codes, following = [], 0
    for symbol in order:
        codes.append(following)
        following += 1 << (LONGEST_CODE - lengths[symbol])
    return order, codes


def pack(symbols: Symbols, lengths: Sequence[int]) -> bytes:
    """Most significant bit first; zeros fill the last byte."""
    order, codes = _canonical(lengths)
    table = np.zeros(len(lengths), ">u4")
    table[order] = codes
    longest = max(lengths, default=0)
    bits = np.unpackbits(table.view(np.uint8)).reshape(-1, LONGEST_CODE)[:, :longest]
    used = np.arange(longest) < np.array(lengths)[:, None]
    return np.packbits(bits.take(symbols, axis=0)[used.take(symbols, axis=0)]).tobytes()


def unpack(data: bytes, lengths: Sequence[int], count: int) -> Symbols:
    order, codes = _canonical(lengths)
    data += bytes(5)
    symbols, bit = [], 0
    for _ in range(count):
        ahead = int.from_bytes(data[bit >> 3 : (bit >> 3) + 5]) >> (8 - (bit & 7)) & 0xFFFFFFFF
        symbol = order[bisect(codes, ahead) - 1]
        symbols.append(symbol)
        bit += lengths[symbol]
    return np.array(symbols, np.intp)


def gaps_of(positions: Symbols, filler: int) -> Symbols:
    """The zeros before each position. The symbol `filler` skips that many and marks no weight."""
    fillers, rests = np.divmod(np.diff(positions, prepend=-1) - 1, filler)
    gaps = np.full(positions.size + fillers.sum(), filler, np.intp)
    gaps[np.cumsum(fillers + 1) - 1] = rests
    return gaps


def positions_of(gaps: Symbols, filler: int) -> Symbols:
    marks = gaps != filler
    positions: Symbols = np.cumsum(gaps + marks)[marks] - 1
    return positions
