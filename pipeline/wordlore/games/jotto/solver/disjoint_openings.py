"""Rank the openings in which no letter occurs twice, by the candidates that remain after them."""

from collections import Counter
from collections.abc import Iterator
from concurrent.futures import Executor
from itertools import combinations, islice

import numpy as np

from wordlore.core.vocabulary import Vocabulary
from wordlore.games.jotto.lexicon import Array, Lexicon
from wordlore.games.jotto.solver.models import Opening
from wordlore.games.jotto.solver.opening_kernels import (
    SERIES_COUNT,
    enumerate_series,
    evaluate_series,
)
from wordlore.games.jotto.solver.search_arrays import LANE_COUNT, split_into_blocks
from wordlore.games.jotto.solver.series import (
    MAX_OPENING_LENGTH,
    RANKING_SIZE,
    EvaluatedSeries,
    GuessPool,
    Series,
    TargetSet,
    select_inoffensive_words,
)

#: The number of best series that the local search retains.
_BEAM_WIDTH = 50 * RANKING_SIZE
#: The step limit for enumerating the series of one length, which is about a second.
_MAX_ENUMERATION_STEPS = 10**9
#: The maximum number of series in memory during an enumeration and during a local search.
_MAX_ENUMERATED_SERIES, _MAX_LOCAL_SEARCH_SERIES = 2_000_000, 200_000


class DisjointOpeningRanker:
    """Ranks series of inoffensive words from `vocabulary`, one word per anagram class.

    `budget` limits series × target classes in each ranking.
    """

    def __init__(
        self,
        lexicon: Lexicon,
        targets: TargetSet,
        vocabulary: Vocabulary,
        budget: float,
        pool: Executor,
    ) -> None:
        self._length, self._targets = lexicon.length, targets
        self._vocabulary, self._pool = vocabulary, pool

        word_ids = select_inoffensive_words(lexicon, vocabulary)
        is_isogram = [len(set(word)) == len(word) for word in lexicon.get_words(word_ids)]
        self._guesses = GuessPool(lexicon, word_ids[np.array(is_isogram, dtype=bool)])
        self._words = lexicon.get_words(self._guesses.word_ids)
        self._masks = _build_letter_masks(self._words)

        self._blocks = split_into_blocks(targets.tile_matrix)
        self._class_sizes = targets.weights.astype(np.uint32)
        max_series = min(int(budget) // (len(self._class_sizes) + 1000), _MAX_ENUMERATED_SERIES)
        # Whatever the budget, allow a few words to be paired with every other word.
        self._max_series = max(max_series, 4 * len(self._words))

    def _compute_costs(self, series: Array) -> Array:
        """Return the cost of each row of `series`, evaluated in parallel batches."""
        costs = np.zeros(len(series), dtype=np.int64)
        batch_size = max(1, min(2 * 10**6 // len(self._class_sizes), 10**4))

        def evaluate_batch(start: int) -> None:
            codes = np.zeros(len(self._blocks) * LANE_COUNT, dtype=np.uint32)
            histogram = np.zeros((self._length + 1) ** series.shape[1], dtype=np.uint32)
            rows = slice(start, start + batch_size)
            batch = self._guesses.tiles[series[rows]]
            evaluate_series(batch, self._blocks, self._class_sizes, codes, histogram, costs[rows])

        list(self._pool.map(evaluate_batch, range(0, len(series), batch_size)))
        return costs

    def _select_best(self, series: Array) -> list[EvaluatedSeries]:
        """Return the `RANKING_SIZE` rows of `series` with the lowest costs, best first."""
        costs = self._compute_costs(series)
        best_rows = np.lexsort((*series.T[::-1], costs))[:RANKING_SIZE]
        return [(int(costs[row]), tuple(series[row].tolist())) for row in best_rows]

    def _encode_openings(self, openings: list[Opening], word_count: int) -> list[Series]:
        """Return the series of those `openings` that have `word_count` words."""
        return [
            tuple(sorted(map(self._words.index, opening.words)))
            for opening in openings
            if len(opening.words) == word_count
        ]

    def iter_rankings(self, seed_openings: list[Opening]) -> Iterator[list[Opening]]:
        """Yield the ranking for each series length from 1 to `MAX_OPENING_LENGTH`.

        No ranking is worse than `seed_openings`, the results for a smaller vocabulary.
        """
        ranking: list[EvaluatedSeries] = []
        for word_count in range(1, MAX_OPENING_LENGTH + 1):
            enumerated, is_exhaustive = self._enumerate_series(word_count)
            if is_exhaustive:
                ranking = self._select_best(enumerated)
            else:
                max_series = min(self._max_series, _MAX_LOCAL_SEARCH_SERIES)
                stride = max(1, 8 * len(enumerated) // max_series)
                seeds = set(self._encode_openings(seed_openings, word_count))
                seeds.update(map(tuple, enumerated[::stride].tolist()))
                ranking = self._run_local_search(seeds, [series for _, series in ranking])
            word_ids = [self._guesses.word_ids[list(series)] for _, series in ranking]
            yield self._targets.create_openings(self._vocabulary, word_ids, is_exhaustive)

    def _enumerate_series(self, word_count: int) -> tuple[Array, bool]:
        """Return series of `word_count` words, and whether the enumeration is complete."""
        order = np.argsort((self._masks & -self._masks).view(np.uint64), kind="stable")
        output = np.empty((self._max_series, word_count), dtype=np.int32)
        word_stack = np.tile(np.arange(len(order)), (word_count, 1))
        series = np.zeros(word_count, dtype=np.int32)
        counters = np.array([0, _MAX_ENUMERATION_STEPS])
        is_complete = enumerate_series(
            self._masks[order], word_stack, len(order), series, output, counters
        )
        return np.sort(order[output[: counters[SERIES_COUNT]]]), is_complete

    def _run_local_search(
        self, pending: set[Series], partial_series: list[Series]
    ) -> list[EvaluatedSeries]:
        """Return the best series found from the seeds `pending` and `partial_series`.

        A partial series lacks one word, and is extended with every disjoint word. The next
        iteration's partial series are the best series so far, each with one word removed.
        """
        max_series = min(self._max_series, _MAX_LOCAL_SEARCH_SERIES)
        beam: list[EvaluatedSeries] = []
        seen: set[Series] = set()
        while (pending or partial_series) and len(seen) < max_series:
            for partial in partial_series:
                if partial not in seen and len(seen) + len(pending) < max_series:
                    seen.add(partial)
                    used_letters = np.bitwise_or.reduce(self._masks[list(partial)])
                    words = np.flatnonzero(self._masks & used_letters == 0).tolist()
                    pending.update([tuple(sorted((*partial, word))) for word in words])
            if unseen := list(pending - seen):
                seen.update(unseen)
                costs = self._compute_costs(np.array(unseen))
                cutoff = beam[-1][0] if len(beam) == _BEAM_WIDTH else costs.max()
                rows = np.flatnonzero(costs <= cutoff).tolist()
                beam = sorted(beam + [(int(costs[row]), unseen[row]) for row in rows])[:_BEAM_WIDTH]
            unseen_subsets = (
                subset
                for _, series in beam
                for subset in combinations(series, len(series) - 1)
                if subset not in seen
            )
            pending, partial_series = set(), list(islice(unseen_subsets, 2 * RANKING_SIZE))
        return beam[:RANKING_SIZE]


def _build_letter_masks(words: list[str]) -> Array:
    """Return a letter bitmask for each of `words`. The rarest letter has the lowest bit."""
    counts = Counter("".join(words))
    rarest_first = sorted(counts, key=lambda letter: (counts[letter], letter))
    bits = {letter: 1 << index for index, letter in enumerate(rarest_first)}
    masks = [sum(bits[letter] for letter in word) for word in words]
    return np.array(masks, dtype=np.uint64).view(np.int64)
