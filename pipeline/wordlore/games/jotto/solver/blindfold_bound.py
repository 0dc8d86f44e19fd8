"""A lower bound on the length of a series of guesses that separates all target classes.

It holds for any guesses of the right length, whether or not they are words.

Call the set of guesses that contain a tile its signature. If two classes differ only in that one
has tile a where the other has tile b, then a and b conflict: they need different signatures. The
tiles of a clique of conflicts all need different signatures, and among k guesses only one signature
is empty, only k have one guess, and so on. The signatures' sizes must add up to at most
k × length, which bounds k. This is the counting argument for separating systems.
"""

import math
from itertools import count

import numpy as np

from wordlore.games.jotto.lexicon import Array


def compute_lower_bound(class_tiles: Array) -> int:
    """Return a number of guesses that is necessary to separate the rows of `class_tiles`."""
    class_count, length = class_tiles.shape
    clique_sizes = _partition_into_cliques(_find_conflicts(class_tiles))
    return next(
        guess_count
        for guess_count in count()
        if (length + 1) ** guess_count >= max(class_count, 1)
        and sum(_sum_smallest_signatures(size, guess_count) for size in clique_sizes)
        <= guess_count * length
    )


def _find_conflicts(class_tiles: Array) -> Array:
    """Return a matrix whose element [a, b] is whether tiles a and b conflict."""
    tiles, length = np.sort(class_tiles, axis=1), class_tiles.shape[1]
    tile_count = int(tiles.max()) + 1
    # Group the classes by what remains after removing one tile. A row ends with the removed tile.
    rows = np.concatenate(
        [
            np.column_stack([np.delete(tiles, column, axis=1), tiles[:, column]])
            for column in range(length)
        ],
        dtype=np.int16,
        casting="same_kind",
    )
    rows = rows[np.lexsort(rows.T[::-1])]
    is_group_start = (rows[1:, :-1] != rows[:-1, :-1]).any(axis=1)
    groups, removed_tiles = np.append(0, is_group_start.cumsum()), rows[:, -1]
    conflicts = np.zeros((tile_count, tile_count), dtype=bool)
    for offset in count(1):
        (indices,) = (groups[offset:] == groups[:-offset]).nonzero()
        if not len(indices):
            break
        conflicts[removed_tiles[indices], removed_tiles[indices + offset]] = True
    return conflicts | conflicts.T


def _partition_into_cliques(conflicts: Array) -> list[int]:
    """Return the sizes of disjoint cliques of the graph `conflicts`, found greedily."""
    is_unused, sizes = conflicts.sum(axis=1) > 0, []
    while is_unused.any():
        is_eligible, size = is_unused.copy(), 0
        while is_eligible.any():
            degrees = np.where(is_eligible, conflicts[:, is_eligible].sum(axis=1), -1)
            tile = degrees.argmax()
            is_unused[tile] = False
            is_eligible &= conflicts[tile]
            size += 1
        sizes.append(size)
    return sizes


def _sum_smallest_signatures(signature_count: int, guess_count: int) -> float:
    """Return the least total size of `signature_count` distinct subsets of the guesses."""
    total = 0
    for size in range(guess_count + 1):
        used_count = min(signature_count, math.comb(guess_count, size))
        total += size * used_count
        signature_count -= used_count
    return math.inf if signature_count else total
