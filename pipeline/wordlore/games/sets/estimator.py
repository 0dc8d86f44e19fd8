"""Estimate the size of a search from random walks down its tree (Knuth's estimator).

A walk with branching factors 300, 40 and 7 represents 300 × 40 × 7 paths. The mean over many walks
is an unbiased estimate of the count. A collection of classes is a bitset in one Python integer, so
a step is a few ANDs and needs neither NumPy nor Numba.
"""

import math
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise
from typing import NamedTuple

from wordlore.games.sets.bitsets import choose_random_bit, iterate_bits
from wordlore.games.sets.problem import Problem, build_letter_bitsets

#: Enough walks to recognise a small search, to choose a plan, and to report an estimate.
COARSE_WALK_COUNT, DEFAULT_WALK_COUNT, PRECISE_WALK_COUNT = 100, 2_000, 20_000
#: This many of the largest samples are clipped (winsorised) when computing the lower bound.
_OUTLIER_COUNT = 25
#: Importance sampling: most sets consist of words with few of the most frequent letters. Each such
#: letter multiplies a word's odds of being drawn by this factor. The walk's weight compensates.
_FREQUENT_LETTER_COUNT, _ODDS_PER_FREQUENT_LETTER = 8, 0.45


class Walk(NamedTuple):
    #: The class ids of a complete set on this walk; empty if it reached none.
    solution: list[int]
    #: This walk's estimate of the number of sets.
    set_count: float
    #: This walk's estimate of the number of tree nodes with one word, two words, and so on.
    level_sizes: list[float]


@dataclass(frozen=True)
class Estimate:
    set_count: float
    #: The standard error of `set_count`.
    standard_error: float
    #: The number of partial and complete sets that an exhaustive search would visit.
    step_count: float
    #: An upper bound on `step_count` if partial sets with the same free letters are merged.
    merged_step_count: float
    #: A high-confidence lower bound on the number of sets that is robust to outliers.
    lower_bound: float


def estimate_search(problem: Problem, walk_count: int = DEFAULT_WALK_COUNT) -> Estimate:
    """Return the estimated set count and search cost of `problem`, from `walk_count` walks."""
    if not problem.is_feasible:
        return Estimate(0, 0, 0, 0, 0)
    walks = list(islice(generate_walks(problem), walk_count))
    samples = [walk.set_count for walk in walks]
    level_samples = zip(*(walk.level_sizes for walk in walks), strict=True)
    level_sizes = [sum(sizes) / walk_count for sizes in level_samples]
    threshold = sorted(samples)[-_OUTLIER_COUNT]
    clipped = [min(sample, threshold) for sample in samples]
    merged_step_count = sum(
        child_count * min(1, _compute_max_states(problem, level) / parent_count)
        for level, (parent_count, child_count) in enumerate(pairwise([1, *level_sizes]))
        if child_count
    )
    return Estimate(
        set_count=sum(samples) / walk_count,
        standard_error=_compute_standard_error(samples),
        step_count=sum(level_sizes),
        merged_step_count=merged_step_count,
        lower_bound=sum(clipped) / walk_count - 4 * _compute_standard_error(clipped),
    )


def generate_walks(problem: Problem) -> Iterator[Walk]:
    """Yield random walks indefinitely. The seed is fixed, so every run yields the same walks."""
    tree, rng = _SearchTree(problem), random.Random(0)
    while True:
        yield tree.sample_walk(rng)


class _SearchTree:
    """The implicit search tree of a problem, as bitsets of classes."""

    def __init__(self, problem: Problem) -> None:
        shape, masks = problem.shape, problem.masks
        self._problem = problem
        self._all_classes = (1 << len(masks)) - 1
        self._with_letter = build_letter_bitsets(problem)
        self._without_letter = {
            letter: self._all_classes ^ classes for letter, classes in self._with_letter.items()
        }
        self._by_length = _group_into_bitsets([mask.bit_count() for mask in masks])
        shift = max(0, problem.letter_mask.bit_length() - _FREQUENT_LETTER_COUNT)
        by_frequent_count = _group_into_bitsets([(mask >> shift).bit_count() for mask in masks])
        #: Pairs of sampling odds and the classes that have those odds.
        self._strata = [
            (_ODDS_PER_FREQUENT_LETTER**count, classes)
            for count, classes in by_frequent_count.items()
        ]
        #: Indexed by the number of letters needed: the classes that another word can follow.
        self._non_final = [
            sum(
                classes
                for length, classes in self._by_length.items()
                if length + shape.min_length <= needed
            )
            for needed in range(shape.letter_count + 1)
        ]

    def sample_walk(self, rng: random.Random) -> Walk:
        """Descend from the root by random choices until the partial set cannot be extended."""
        problem = self._problem
        available, free, needed = self._all_classes, problem.letter_mask, problem.shape.letter_count
        path, solution = list[int](), list[int]()
        weight, set_count, level_sizes = 1.0, 0.0, [0.0] * problem.max_words
        while True:
            choices = 0
            for letter in islice(iterate_bits(free), free.bit_count() - needed + 1):
                choices |= self._with_letter[letter]
            choices &= available
            final = choices & self._by_length.get(needed, 0)
            non_final = choices & self._non_final[needed]
            level_sizes[len(path)] = weight * (final | non_final).bit_count()
            if final:
                set_count += weight * final.bit_count()
                solution = [*path, choose_random_bit(final, rng) + 1]
            if not non_final:
                return Walk(solution, set_count, level_sizes)
            weights = [odds * (non_final & classes).bit_count() for odds, classes in self._strata]
            ((odds, stratum),) = rng.choices(self._strata, weights)
            weight *= sum(weights) / odds
            path.append(choose_random_bit(non_final & stratum, rng) + 1)
            mask = problem.masks[path[-1] - 1]
            consumed = mask | free & ((mask & -mask) - 1)  # The word's letters and those skipped.
            for letter in iterate_bits(consumed):
                available &= self._without_letter[letter]
            free, needed = free ^ consumed, needed - mask.bit_count()


def _group_into_bitsets(values: list[int]) -> dict[int, int]:
    """Return a map from each of `values` (all below 256) to a bitset of its indices."""
    encoded = bytes(reversed(values))
    tables = {
        value: bytes(ord("01"[byte == value]) for byte in range(256))
        for value in sorted(set(values))
    }
    return {value: int(encoded.translate(table), 2) for value, table in tables.items()}


def _compute_standard_error(values: Sequence[float]) -> float:
    mean = sum(values) / len(values)
    return math.sqrt(sum((value - mean) ** 2 for value in values) / (len(values) - 1) / len(values))


def _compute_max_states(problem: Problem, level: int) -> int:
    """Return an upper bound on the number of distinct states after `level` words.

    Each word and each skip consumes the rarest free letter. The words' other letters are arbitrary.
    """
    shape = problem.shape
    max_used = min(level * shape.max_length, shape.letter_count)
    return sum(
        math.comb(problem.letter_mask.bit_count() - level - skip_count, used_count - level)
        for skip_count in range(problem.skip_count + 1)
        for used_count in range(level * shape.min_length, max_used + 1)
    )
