"""Rank openings, which are fixed series of guesses, by the candidates that remain after them.

Every search step takes a prefix, which is a series that lacks one word, and evaluates its
extensions. An exhaustive search visits every prefix. A local search visits the prefixes of the best
series so far, and evaluates only the `LANE_COUNT` most promising extensions of each.
"""

import math
import random
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import combinations, islice

import numpy as np

from wordlore.core.vocabulary import Vocabulary
from wordlore.games.jotto.lexicon import Array, Lexicon
from wordlore.games.jotto.solver.models import Opening
from wordlore.games.jotto.solver.opening_kernels import GUESS_INDEX_MASK, compute_screening_keys
from wordlore.games.jotto.solver.search_arrays import INFINITE_COST, LANE_COUNT
from wordlore.games.jotto.solver.series import (
    MAX_OPENING_LENGTH,
    RANKING_SIZE,
    EvaluatedSeries,
    GuessPool,
    Series,
    TargetSet,
    select_inoffensive_words,
)

#: The number of prefixes in each iteration of the local search.
_BATCH_SIZE = 24
#: The number of best extensions of each prefix that the local search retains.
_RETAINED_EXTENSIONS = 4
#: The number of iterations after which a descent restarts, and the number of series that it holds.
_MAX_DESCENT_ITERATIONS, _MAX_FRONTIER_SIZE = 20, 2000
#: A local search over about this many guesses or more uses the whole budget.
_FULL_BUDGET_GUESSES = 4000
#: The fixed cost of evaluating one block for one prefix, in units of one target class.
_BLOCK_OVERHEAD = 500
#: An exhaustive search holds at most this many series, and this many values for a batch.
_MAX_STORED_SERIES, _MAX_BATCH_VALUES = 1_500_000, 200_000


class OpeningRanker:
    """Ranks series of inoffensive words from `vocabulary`, one word per anagram class.

    `budget` limits prefixes × blocks of guesses × target classes in each ranking.
    """

    def __init__(
        self, lexicon: Lexicon, targets: TargetSet, vocabulary: Vocabulary, budget: float
    ) -> None:
        self._lexicon, self._targets, self._vocabulary = lexicon, targets, vocabulary
        self._guesses = GuessPool(lexicon, select_inoffensive_words(lexicon, vocabulary))
        # The kernel makes a pass over the targets for every six scores.
        pass_count = lexicon.length // 6 + 1
        self._max_blocks = int(budget) // (pass_count * (len(targets) + _BLOCK_OVERHEAD))

    def iter_rankings(self, seed_openings: list[Opening]) -> Iterator[list[Opening]]:
        """Yield the ranking for each series length from 1 to `MAX_OPENING_LENGTH`.

        No ranking starts with a worse series than any of `seed_openings` of its length.
        """
        ranking: list[Series] = []
        for word_count in range(1, MAX_OPENING_LENGTH + 1):
            is_exhaustive = self._can_enumerate(word_count)
            if word_count > len(self._guesses):
                ranking = []
            elif is_exhaustive:
                ranking = _select_diverse(self._iter_all_series(word_count))
            else:
                seeds = self._encode_openings(seed_openings, word_count)
                ranking = _select_diverse(self._run_local_search(word_count, ranking, seeds))
            word_ids = [self._guesses.word_ids[list(series)] for series in ranking]
            yield self._targets.create_openings(self._vocabulary, word_ids, is_exhaustive)

    def _can_enumerate(self, word_count: int) -> bool:
        """Return whether to evaluate every series of `word_count` words."""
        guess_count = len(self._guesses)
        prefix_count = math.comb(max(guess_count - 1, 0), word_count - 1)
        # An exhaustive search has no screening, and on average skips half of the blocks.
        return word_count == 1 or (
            prefix_count * len(self._guesses.blocks) <= 4 * self._max_blocks
            and prefix_count * min(guess_count, LANE_COUNT) <= _MAX_STORED_SERIES
        )

    def _iter_all_series(self, word_count: int) -> Iterator[Series]:
        """Evaluate every series of `word_count` words, and yield them in order of cost.

        Only the best `LANE_COUNT` extensions of a prefix are yielded. That is more than the words
        in a ranking, so `_select_diverse` would select none of the others.
        """
        guesses, series_batches, cost_batches = self._guesses, [], []
        all_prefixes = combinations(range(len(guesses) - 1), word_count - 1)
        batch_size = max(1, _MAX_BATCH_VALUES // max(len(self._targets), len(guesses), LANE_COUNT))
        while batch := list(islice(all_prefixes, batch_size)):
            prefixes = np.array(batch, dtype=np.int32)
            first_words = prefixes.max(axis=1, initial=-1) + 1
            first_block = first_words.min() // LANE_COUNT
            words = np.arange(first_block * LANE_COUNT, len(guesses), dtype=np.int32)
            costs = self._evaluate(prefixes, guesses.blocks[None, first_block:])[:, : len(words)]
            costs[words < first_words[:, None]] = INFINITE_COST
            columns = costs.argsort(axis=1, kind="stable")[:, :LANE_COUNT]
            costs = np.take_along_axis(costs, columns, axis=1)
            is_valid = costs < INFINITE_COST
            rows = is_valid.nonzero()[0]
            series_batches.append(np.column_stack([prefixes[rows], words[columns[is_valid]]]))
            cost_batches.append(costs[is_valid])
        series = np.concatenate(series_batches)
        order = np.concatenate(cost_batches).argsort(kind="stable")
        for start in range(0, len(order), LANE_COUNT):
            yield from map(tuple, series[order[start : start + LANE_COUNT]].tolist())

    def _encode_openings(self, openings: list[Opening], word_count: int) -> list[EvaluatedSeries]:
        """Return the cost and series of those `openings` that have `word_count` words."""
        lexicon = self._lexicon
        indices = np.zeros(len(lexicon.class_letters), dtype=np.int64)
        indices[self._guesses.class_ids] = np.arange(len(self._guesses))
        evaluated = []
        for opening in openings:
            if len(opening.words) == word_count:
                class_ids = lexicon.class_ids[[lexicon.word_ids[word] for word in opening.words]]
                cost = round(opening.mean_targets_left * self._targets.target_count)
                evaluated.append((cost, tuple(sorted(indices[class_ids].tolist()))))
        return evaluated

    def _run_local_search(
        self, word_count: int, shorter_ranking: list[Series], seeds: list[EvaluatedSeries]
    ) -> list[Series]:
        """Return `seeds` and the series of `word_count` words that a search finds, best first.

        Extending `shorter_ranking` tends to lead into one basin, so most descents start at random.
        The last quarter of the iterations continues from the best of all, including `seeds`.
        """
        guess_count, rng = len(self._guesses), random.Random(word_count)
        # Screening four guesses costs about as much as evaluating one target class.
        step_cost = max(1, guess_count / (4 * (len(self._targets) + _BLOCK_OVERHEAD)))
        # A small pool has few good series, so it gets a proportional part of the budget.
        budget_share = min(1, (guess_count + 200) / _FULL_BUDGET_GUESSES)
        iteration_count = int(self._max_blocks * budget_share / step_cost / _BATCH_SIZE)
        descent_iterations = 3 * iteration_count // 4
        restart_count = math.ceil(descent_iterations / _MAX_DESCENT_ITERATIONS)

        evaluated, visited = set(seeds), set[Series]()
        for _ in range(restart_count):
            prefixes = [
                tuple(sorted(rng.sample(range(guess_count), word_count - 1)))
                for _ in range(_BATCH_SIZE)
            ]
            evaluated.update(
                self._descend(prefixes, [], visited, descent_iterations // restart_count)
            )
        final_iterations = max(1, iteration_count - descent_iterations)
        evaluated.update(
            self._descend(shorter_ranking, sorted(evaluated), visited, final_iterations)
        )
        return [series for _, series in sorted(evaluated)]

    def _descend(
        self,
        prefixes: list[Series],
        frontier: list[EvaluatedSeries],
        visited: set[Series],
        iteration_count: int,
    ) -> Iterator[EvaluatedSeries]:
        """Yield the best extensions of `prefixes`, and then those of the best series so far.

        Each iteration replaces one word in each of the best series of `frontier` that are not
        variants of one another, so it descends in many basins at once. No prefix in `visited` is
        selected again, so it moves on from a local optimum.
        """
        for _ in range(iteration_count):
            if not (prefixes := list(dict.fromkeys(prefixes))):
                return
            visited.update(prefixes)
            extensions = list(self._iter_best_extensions(np.array(prefixes)))
            yield from extensions
            frontier = sorted(dict.fromkeys([*frontier, *extensions]))[:_MAX_FRONTIER_SIZE]
            unfinished = (
                series for _, series in frontier if not visited.issuperset(_iter_prefixes(series))
            )
            prefixes = [
                next(prefix for prefix in _iter_prefixes(series) if prefix not in visited)
                for series in _select_diverse(unfinished, _BATCH_SIZE)
            ]

    def _iter_best_extensions(self, prefixes: Array) -> Iterator[EvaluatedSeries]:
        """Yield the best few extensions of each of `prefixes`, among those that pass screening."""
        words = self._screen_guesses(prefixes)
        lanes = self._lexicon.tile_class_matrix.T[self._guesses.class_ids[words]]
        blocks = np.zeros((len(prefixes), 1, lanes.shape[2], LANE_COUNT), dtype=np.uint8)
        blocks[:, 0, :, : words.shape[1]] = lanes.swapaxes(1, 2)
        costs = self._evaluate(prefixes, blocks)[:, : words.shape[1]]
        columns = costs.argsort(axis=1, kind="stable")[:, :_RETAINED_EXTENSIONS]
        for row, prefix in enumerate(prefixes.tolist()):
            for column in columns[row].tolist():
                yield int(costs[row, column]), tuple(sorted([*prefix, int(words[row, column])]))

    def _evaluate(self, prefixes: Array, blocks: Array) -> Array:
        codes = self._targets.encode_scores(self._guesses.tiles[prefixes])
        return self._targets.compute_extension_costs(codes, blocks)

    def _screen_guesses(self, prefixes: Array) -> Array:
        """Return, for each of `prefixes`, the sorted indices of up to `LANE_COUNT` other guesses.

        They are those whose scores have the most variance that a linear regression on the prefix's
        scores leaves unexplained. If scores were normally distributed, they would be the best.
        """
        guess_tiles, rows = self._guesses.tiles, np.arange(len(prefixes))[:, None]
        # Gram-Schmidt orthonormalisation of the prefix's words, with covariance as inner product.
        basis = np.zeros((*prefixes.shape, len(self._tile_covariance)))
        for word in range(prefixes.shape[1]):
            tiles = guess_tiles[prefixes[:, word]]
            vector = self._tile_covariance[tiles].sum(axis=1)
            for earlier in basis.swapaxes(0, 1)[:word]:
                vector -= earlier * earlier[rows, tiles].sum(axis=1, keepdims=True)
            variance = vector[rows, tiles].sum(axis=1, keepdims=True)
            basis[:, word] = vector / np.sqrt(np.maximum(variance, 1e-9))
        selected_count = min(LANE_COUNT, len(guess_tiles) - prefixes.shape[1])
        selected = np.empty((len(prefixes), selected_count), dtype=np.int64)
        keys = np.empty(len(guess_tiles), dtype=np.int64)
        for row, prefix in enumerate(prefixes):
            compute_screening_keys(
                basis[row], guess_tiles.view(np.uint32), self._score_variances.copy(), keys
            )
            keys[prefix] = INFINITE_COST
            keys.partition(selected_count - 1)
            selected[row] = keys[:selected_count]
        return np.sort(selected & GUESS_INDEX_MASK, axis=1)

    @cached_property
    def _tile_covariance(self) -> Array:
        """The covariance, over the targets, of the presence of each pair of tiles."""
        targets, tile_count = self._targets, len(self._targets.tile_matrix)
        joint = np.zeros((tile_count, tile_count))
        np.add.at(
            joint,
            (targets.tiles[:, :, None], targets.tiles[:, None]),
            targets.weights[:, None, None],
        )
        joint /= targets.target_count
        return joint - np.outer(joint.diagonal(), joint.diagonal())

    @cached_property
    def _score_variances(self) -> Array:
        """The variance of each guess's score."""
        tiles = self._guesses.tiles
        variances = np.zeros(len(tiles))
        for column in tiles.T:
            variances += self._tile_covariance[column[:, None], tiles].sum(axis=1)
        return variances


def _iter_prefixes(series: Series) -> Iterator[Series]:
    return combinations(series, len(series) - 1)


def _select_diverse(ordered_series: Iterable[Series], count: int = RANKING_SIZE) -> list[Series]:
    """Return up to `count` of `ordered_series`, skipping variants of those already selected.

    Two series are variants if they share more than half of their words.
    """
    selected: list[Series] = []
    used_subsets: set[Series] = set()
    for series in ordered_series:
        subset_size = len(series) // 2 + 1
        if used_subsets.isdisjoint(combinations(series, subset_size)):
            used_subsets.update(combinations(series, subset_size))
            selected.append(series)
            if len(selected) == count:
                break
    return selected
