"""The search limits of each `--effort` level.

Limits count operations, not time, so the results are the same on every machine. `pair_count` is
the number of (target class, guess class) pairs, to which the cost of a search is proportional.
"""

import math
from dataclasses import dataclass

DEFAULT_TREE_COUNT = 16
_MAX_MIXTURE_WIDTH = 10


@dataclass(frozen=True)
class SearchLimits:
    #: The number of guesses evaluated in each round of rollouts. No rounds means a greedy search.
    beam_widths: tuple[int, ...]
    #: The maximum of targets × guesses × rollouts. The beam narrows on a list that exceeds it.
    search_budget: float
    #: The same maximum, summed over the trees of a mixture. Above it the trees are greedy.
    mixture_budget: float
    #: The maximum of nodes × guesses in an attempt to prove a strategy optimal.
    proof_budget: float
    #: The maximum of series × targets in each ranking of disjoint openings.
    disjoint_budget: float
    #: The maximum of prefixes × blocks of guesses × targets in each ranking of openings.
    opening_budget: float
    #: The maximum work in shortening the blindfold series. See `find_blindfold_series`.
    blindfold_budget: float

    def compute_beam_widths(self, pair_count: int) -> tuple[int, ...]:
        """Return `beam_widths`, narrowed so that a search of `pair_count` fits `search_budget`."""
        widths: list[int] = []
        for max_width in self.beam_widths:
            width = min(max_width, int(self.search_budget / (pair_count * math.prod(widths))))
            if width < 2:
                break
            widths.append(width)
        return tuple(widths)

    def compute_mixture_widths(self, pair_count: int) -> tuple[int, ...]:
        """Return the beam widths for a mixture whose trees have `pair_count` pairs in total."""
        width = min(_MAX_MIXTURE_WIDTH, int(self.mixture_budget / pair_count))
        return (width,) if width >= 2 else ()


LIMITS_BY_EFFORT = {
    # beam_widths, then the search, mixture, proof, disjoint, opening and blindfold budgets
    1: SearchLimits((), 0, 0, 1e7, 1e7, 2e5, 1e6),
    2: SearchLimits((10,), 4e9, 2e7, 2e7, 5e7, 2e6, 2e7),
    3: SearchLimits((32,), 1e10, 5e8, 1e8, 5e8, 1e7, 1e8),
    4: SearchLimits((32, 4), 2e10, 2e9, 4e8, 3e9, 4e7, 4e8),
    5: SearchLimits((48, 12), 4e10, 6e9, 2e9, 1e10, 1e8, 1e9),
}


def compute_default_tree_count(pair_count: int, total_guesses: int) -> int:
    """Return the default of --trees. `total_guesses` is the sum of one tree's game lengths."""
    return max(1, min(DEFAULT_TREE_COUNT, 8 * 10**8 // pair_count, 4 * 10**6 // total_guesses))
