"""The kernels of the local search for a series of guesses that separates all target classes.

Two classes are separated by a guess that scores differently against them. That depends only on
their difference: the tiles that one has and the other lacks. A series must separate every
difference, which is a set cover problem.
"""

from typing import NamedTuple

from wordlore.core.jit import compile_inline, compile_kernel, disable_loop_unrolling
from wordlore.games.jotto.lexicon import Array
from wordlore.games.jotto.solver.opening_kernels import MAX_BYTE
from wordlore.games.jotto.solver.simd import (
    accumulate_row,
    add_masked,
    add_row,
    subtract_row,
    zero_bytes,
)

#: The columns of a row of `DifferenceIndex.differences`. Pairs of tile IDs follow them.
SLOT, TILE_PAIR_COUNT, FIRST_TILE = 0, 1, 2


class DifferenceIndex(NamedTuple):
    """The arrays of `find_differences`. The lengths of `buckets` and `stamps` are powers of two."""

    #: A row of tile IDs for each target class, and their incidence matrix by tile and class.
    target_tiles: Array
    target_matrix: Array
    #: A linear hash of each class's tiles, so that equal differences have equal keys.
    target_keys: Array
    #: A difference's slot is the low bits of its key. This has the key and step of the last
    #: difference in each slot, to detect duplicates.
    stamps: Array
    #: A chained hash table of the classes: the bucket heads and the links.
    buckets: Array
    links: Array
    #: The unseparated differences of the current step.
    differences: Array


@compile_kernel
def find_differences(index: DifferenceIndex, score_hashes: Array, step: int) -> int:
    """Write the distinct differences of the classes that have equal `score_hashes`.

    Return their number, or -1 if `index.differences` is too small.
    """
    disable_loop_unrolling()
    buckets, links, count = index.buckets, index.links, 0
    for target in range(len(score_hashes)):
        bucket = (score_hashes[target] >> 32) & (len(buckets) - 1)
        other = links[target] = buckets[bucket]
        buckets[bucket] = target
        while other >= 0:
            if score_hashes[other] == score_hashes[target]:
                key = abs(index.target_keys[target] - index.target_keys[other])
                slot = key & (len(index.stamps) - 1)
                if index.stamps[slot] != key ^ step:
                    if count == len(index.differences):
                        return -1
                    index.stamps[slot] = key ^ step
                    index.differences[count, SLOT] = slot
                    _write_tiles(index, target, other, index.differences[count], 0)
                    _write_tiles(index, other, target, index.differences[count], 1)
                    count += 1
            other = links[other]
    return count


@compile_inline
def _write_tiles(
    index: DifferenceIndex, target: int, other: int, difference: Array, side: int
) -> None:
    """Write the tiles that `target` has and `other` lacks as `side` 0 or 1 of the tile pairs."""
    count = 0
    for letter in range(index.target_tiles.shape[1]):
        tile = index.target_tiles[target, letter]
        difference[FIRST_TILE + 2 * count + side] = tile
        count += 1 - index.target_matrix[tile, other]
    difference[TILE_PAIR_COUNT] = count


@compile_kernel
def evaluate_guesses(differences: Array, penalties: Array, blocks: Array, costs: Array) -> None:
    """Set each guess's element of `costs` to the weight of the `differences` that it leaves.

    A weight is one more than the difference's element of `penalties`.
    It is fast because each lane is a guess, and a difference usually has only a few tiles.
    """
    disable_loop_unrolling()
    for block in range(len(blocks)):
        guesses, sums, total_weight, factor = blocks[block], zero_bytes(), 0, 0
        for row in range(len(differences)):
            weight = 1 + penalties[differences[row, SLOT]]
            if total_weight + weight > MAX_BYTE:
                sums, total_weight, factor = accumulate_row(sums, costs, block, factor), 0, 1
            gaps = zero_bytes()
            for pair in range(differences[row, TILE_PAIR_COUNT]):
                gaps = add_row(gaps, guesses, differences[row, FIRST_TILE + 2 * pair])
                gaps = subtract_row(gaps, guesses, differences[row, FIRST_TILE + 2 * pair + 1])
            sums = add_masked(sums, weight, gaps, 0)
            total_weight += weight
        accumulate_row(sums, costs, block, factor)


@compile_kernel
def penalise(differences: Array, guesses: Array, lane: int, penalties: Array) -> None:
    """Increment the weights of the `differences` that the guess in `lane` does not separate."""
    disable_loop_unrolling()
    for row in range(len(differences)):
        gap, slot = 0, differences[row, SLOT]
        for pair in range(differences[row, TILE_PAIR_COUNT]):
            gap += guesses[differences[row, FIRST_TILE + 2 * pair], lane]
            gap -= guesses[differences[row, FIRST_TILE + 2 * pair + 1], lane]
        if gap == 0 and penalties[slot] < MAX_BYTE - 1:
            penalties[slot] += 1
