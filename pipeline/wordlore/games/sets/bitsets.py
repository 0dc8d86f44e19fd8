"""Operations on bitsets that are stored as Python integers."""

import random
from collections.abc import Iterator


def iterate_bits(mask: int) -> Iterator[int]:
    """Yield each set bit of `mask` as a power of two, lowest first."""
    while mask:
        yield mask & -mask
        mask &= mask - 1


def choose_random_bit(bitset: int, rng: random.Random) -> int:
    """Return the index of a uniformly chosen set bit of `bitset`, located by bisection."""
    index, rank = 0, int(rng.random() * bitset.bit_count())
    while bitset > 1:
        half_width = bitset.bit_length() // 2
        low_bits = bitset & ((1 << half_width) - 1)
        low_count = low_bits.bit_count()
        if rank < low_count:
            bitset = low_bits
        else:
            bitset, rank, index = bitset >> half_width, rank - low_count, index + half_width
    return index


def list_bit_indices(bitset: int) -> list[int]:
    """Return the indices of the set bits of `bitset`, in ascending order."""
    return [bit.bit_length() - 1 for bit in iterate_bits(bitset)]
