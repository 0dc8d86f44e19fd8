"""Blindfold Jotto: a short fixed series of guesses whose scores identify every target class."""

import hashlib
from itertools import count

import numpy as np

from wordlore.games.jotto.lexicon import Array, Lexicon
from wordlore.games.jotto.solver.blindfold_bound import compute_lower_bound
from wordlore.games.jotto.solver.blindfold_kernels import (
    FIRST_TILE,
    DifferenceIndex,
    evaluate_guesses,
    find_differences,
    penalise,
)
from wordlore.games.jotto.solver.models import BlindfoldSeries
from wordlore.games.jotto.solver.search_arrays import LANE_COUNT
from wordlore.games.jotto.solver.series import GuessPool, TargetSet, select_inoffensive_words

#: The maximum number of unseparated differences in a step. A step that has more is skipped.
_MAX_DIFFERENCES = 4096
#: The fixed cost of a step, in the units of the budget.
_STEP_OVERHEAD = 3000
#: A search with fewer target classes than this gets a proportional part of the budget.
_FULL_BUDGET_CLASSES = 2000
#: The numbers of steps between increments of the weights, and between halvings. The first is a
#: prime a little above a typical series length, so each position is tried between increments.
_INCREMENT_INTERVAL, _DECAY_INTERVAL = 17, 5000


def find_blindfold_series(lexicon: Lexicon, targets: TargetSet, budget: float) -> BlindfoldSeries:
    """Return the shortest series found that gives each anagram class of `targets` its own scores.

    `budget` limits the work of the local search: target classes + differences × blocks of guesses,
    summed over its steps. An offensive word is used only for classes that no other word separates.
    """
    lower_bound = compute_lower_bound(lexicon.class_tiles[np.unique(targets.class_ids)])
    guesses = GuessPool(lexicon, select_inoffensive_words(lexicon, "all"))
    series, labels = _refine_greedily(targets, guesses, np.zeros(len(targets), np.int64))

    separable_classes = targets.class_ids[np.unique(labels, return_index=True)[1]]
    search = _SwapSearch(lexicon, separable_classes, guesses, budget)
    while len(series) > max(lower_bound, 1) and (shorter := search.shorten(series)):
        series = shorter

    # Play the most informative guesses first.
    word_ids, labels = [], np.zeros(len(targets), np.int64)
    for pool_ids in (guesses.word_ids[series], np.flatnonzero(lexicon.is_offensive)):
        pool = GuessPool(lexicon, pool_ids)
        indices, labels = _refine_greedily(targets, pool, labels)
        word_ids += pool.word_ids[indices].tolist()
    means = _compute_means(targets, lexicon.class_tiles[lexicon.class_ids[word_ids]])
    return BlindfoldSeries(lexicon.get_words(word_ids), means, lower_bound)


def _refine(targets: TargetSet, labels: Array, guess_tiles: Array) -> Array:
    """Return the cell of each entry of `targets` after splitting the cells `labels` by a guess."""
    codes = labels * (len(guess_tiles) + 1) + targets.compute_scores(guess_tiles)
    return np.unique(codes, return_inverse=True)[1]


def _refine_greedily(
    targets: TargetSet, guesses: GuessPool, labels: Array
) -> tuple[list[int], Array]:
    """Split the cells `labels` by the best of `guesses` until none of them splits a cell.

    Return the indices of the chosen guesses, and the final cells.
    """
    series: list[int] = []
    while len(guesses):
        (costs,) = targets.compute_extension_costs(labels[None], guesses.blocks[None])
        guess = int(costs[: len(guesses)].argmin())
        refined = _refine(targets, labels, guesses.tiles[guess])
        if refined.max() == labels.max():
            break
        series.append(guess)
        labels = refined
    return series, labels


def _compute_means(targets: TargetSet, series_tiles: Array) -> list[float]:
    """Return the mean number of candidates after each guess of `series_tiles`."""
    labels, means = np.zeros(len(targets), np.int64), []
    for guess_tiles in series_tiles:
        labels = _refine(targets, labels, guess_tiles)
        sizes = targets.compute_cell_sizes(labels)
        means.append(float(sizes @ sizes / targets.target_count))
    return means


class _SwapSearch:
    """A local search with constraint weighting over the series of a fixed length.

    Each step replaces one guess by the guess that leaves the least weight of differences
    unseparated. The differences that remain gain weight, which drives it out of local optima.
    """

    def __init__(
        self, lexicon: Lexicon, class_ids: Array, guesses: GuessPool, budget: float
    ) -> None:
        self._guesses, self._steps = guesses, count()
        self._remaining_work = budget * min(1, len(class_ids) / _FULL_BUDGET_CLASSES)
        tiles, tile_count = lexicon.class_tiles[class_ids], len(lexicon.tile_class_matrix)
        # A key for each tile. They also serve as the keys of the positions in a series, which is
        # no longer: each of its guesses is linearly independent of the earlier ones.
        random_bytes = hashlib.shake_128().digest(8 * tile_count)
        self._keys = np.frombuffer(random_bytes, "<i8").astype(np.int64)
        bucket_count = 4 << len(class_ids).bit_length()
        self._index = DifferenceIndex(
            target_tiles=tiles,
            target_matrix=np.ascontiguousarray(lexicon.tile_class_matrix[:, class_ids]),
            target_keys=self._keys[tiles].sum(axis=1),
            stamps=np.zeros(4 * bucket_count, dtype=np.int64),
            buckets=np.empty(bucket_count, dtype=np.int32),
            links=np.empty(len(class_ids), dtype=np.int32),
            differences=np.empty((_MAX_DIFFERENCES, FIRST_TILE + 2 * lexicon.length), np.int32),
        )
        #: The weight of each difference minus one, by slot.
        self._penalties = np.zeros(len(self._index.stamps), dtype=np.uint8)
        #: For each guess, the total weight of the current differences that it does not separate.
        self._costs = np.empty(len(guesses.blocks) * LANE_COUNT, dtype=np.int32)

    def shorten(self, series: list[int]) -> list[int] | None:
        """Return a separating series with one guess fewer, or None if the budget runs out."""
        series = series[:-1]
        # Each guess's term of a linear hash of every class's scores.
        terms = [self._hash_scores(guess, position) for position, guess in enumerate(series)]
        hashes = np.sum(terms, axis=0)
        while self._remaining_work > 0:
            step = next(self._steps)
            position = step % len(series)
            hashes -= terms[position]
            differences = self._find_differences(hashes, step)
            if differences is not None:
                guess = self._select_guess(differences, step)
                if guess != series[position]:
                    series[position], terms[position] = guess, self._hash_scores(guess, position)
                if self._costs[guess] == 0:
                    return series
                if step % _INCREMENT_INTERVAL == 0:
                    self._penalise(differences, guess)
                if step % _DECAY_INTERVAL == 0:
                    self._penalties >>= 1
            hashes += terms[position]
        return None

    def _hash_scores(self, guess: int, position: int) -> Array:
        scores = self._index.target_matrix[self._guesses.tiles[guess]].sum(axis=0, dtype=np.uint8)
        terms: Array = scores * self._keys[position]
        return terms

    def _find_differences(self, hashes: Array, step: int) -> Array | None:
        """Return the differences of the classes with equal `hashes`, or None if too many."""
        index = self._index
        index.buckets.fill(-1)
        difference_count = find_differences(index, hashes, step)
        self._remaining_work -= _STEP_OVERHEAD + len(hashes)
        return index.differences[:difference_count] if difference_count >= 0 else None

    def _select_guess(self, differences: Array, step: int) -> int:
        """Return a guess that leaves the least weight of `differences`. `step` breaks ties."""
        self._remaining_work -= len(differences) * len(self._guesses.blocks)
        evaluate_guesses(differences, self._penalties, self._guesses.blocks, self._costs)
        costs = self._costs[: len(self._guesses)]
        (best_guesses,) = (costs == costs[costs.argmin()]).nonzero()
        pseudo_random = step * 7919 % 10007
        return int(best_guesses[pseudo_random % len(best_guesses)])

    def _penalise(self, differences: Array, guess: int) -> None:
        block, lane = divmod(guess, LANE_COUNT)
        penalise(differences, self._guesses.blocks[block], lane, self._penalties)
