"""What K-means quantization stores: an index for each weight, and one codebook."""

import math
from dataclasses import dataclass
from fractions import Fraction

FLOAT_BITS = 32


@dataclass(frozen=True, slots=True)
class Storage:
    original_bits: int
    index_bits: int
    codebook_bits: int

    @property
    def total_bits(self) -> int:
        return self.index_bits + self.codebook_bits

    @property
    def ratio(self) -> Fraction:
        return Fraction(self.original_bits, self.total_bits)


def storage(count: int, bits: int) -> Storage:
    return Storage(FLOAT_BITS * count, bits * count, FLOAT_BITS * codebook_size(bits))


def codebook_size(bits: int) -> int:
    return 1 << bits


def index_width(clusters: int) -> int:
    return (clusters - 1).bit_length()


def limit_ratio(bits: int) -> Fraction:
    """The ratio once the codebook is negligible."""
    return Fraction(FLOAT_BITS, bits)


def break_even_count(bits: int, ratio: Fraction = Fraction(1)) -> Fraction:
    """The count, not always whole, at which a layer shrinks by exactly this ratio."""
    return ratio * storage(0, bits).codebook_bits / (FLOAT_BITS - ratio * bits)


def smallest_count_that_shrinks(bits: int, ratio: Fraction = Fraction(1)) -> int:
    return math.floor(break_even_count(bits, ratio)) + 1
