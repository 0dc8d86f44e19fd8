"""Select the most common sets of a problem that may have too many sets to enumerate.

Classes are numbered most common first, so the sets within a prefix of the classes are the most
common sets. The estimator finds a prefix with slightly more sets than requested, and the engine
searches only that prefix.
"""

import math
import sys
from bisect import bisect_left
from itertools import islice

from wordlore.games.sets.engines import dispatch
from wordlore.games.sets.engines.context import SearchContext
from wordlore.games.sets.engines.solutions import TEMP_SOLUTIONS, SolutionTable
from wordlore.games.sets.estimator import estimate_search, generate_walks
from wordlore.games.sets.problem import Problem

#: The largest exhaustive search that is run for a sample.
MAX_SEARCH_STEPS = 200_000_000
#: The largest number of sets that are sorted to break ties between equally rare classes.
_MAX_TIE_BREAK_SETS = 2_000_000
_PROBE_WALK_COUNT = 400
_WALKS_PER_SET = 50
#: A few seconds of work. If walks rarely reach a set, the sample is smaller than requested.
_MAX_FAILED_WALKS = 30_000


def select_most_common(
    context: SearchContext, problem: Problem, limit: int, *, allow_long_search: bool = True
) -> int | None:
    """Fill `selected_sets` with the `limit` most common sets, and return its row count.

    If that search exceeds `MAX_SEARCH_STEPS`, use the sets that random walks reach. If they reach
    none, run the search anyway if `allow_long_search` is set, and otherwise return None.
    """

    def has_enough_sets(class_count: int) -> bool:
        estimate = estimate_search(problem.take_prefix(class_count), _PROBE_WALK_COUNT)
        return estimate.set_count >= 2 * limit

    prefix_sizes = _list_prefix_sizes(problem)
    start = bisect_left(prefix_sizes, True, hi=len(prefix_sizes) - 1, key=has_enough_sets)
    for index, class_count in enumerate(prefix_sizes[start:], start):
        prefix = problem.take_prefix(problem.extend_to_ties(class_count))
        estimate = estimate_search(prefix, _PROBE_WALK_COUNT)
        if estimate.set_count > _MAX_TIE_BREAK_SETS or estimate.step_count > MAX_SEARCH_STEPS:
            prefix = problem.take_prefix(class_count)
            estimate = estimate_search(prefix, _PROBE_WALK_COUNT)
        if estimate.step_count > MAX_SEARCH_STEPS:
            if sample := _sample_by_walks(problem, prefix_sizes[index:], limit):
                table = SolutionTable.create(context.db, TEMP_SOLUTIONS, problem)
                context.db.run("sets/selected_sets:create_from_list", sets=sample)
                table.insert_selected()
                break
            if not allow_long_search:
                return None
        table, counts = dispatch.solve(context, prefix, TEMP_SOLUTIONS, max_sets=sys.maxsize)
        if counts.letter_sets >= limit or len(prefix.masks) == len(problem.masks):
            break
    return table.select_most_common(limit)


def _list_prefix_sizes(problem: Problem) -> list[int]:
    """Return ascending class counts, up to all classes. Each has about triple the sets."""
    sizes = [len(problem.masks)]
    while sizes[-1] > problem.max_words:
        sizes.append(math.floor(sizes[-1] / 3 ** (1 / problem.max_words)))
    return [size for size in reversed(sizes) if size] or [0]


def _sample_by_walks(problem: Problem, prefix_sizes: list[int], limit: int) -> list[list[int]]:
    """Return up to `limit` sets of class ids, from the smallest prefixes where walks succeed."""
    solutions: set[tuple[int, ...]] = set()
    walk_count = min(max(limit * _WALKS_PER_SET, 10 * _PROBE_WALK_COUNT), limit + _MAX_FAILED_WALKS)
    for class_count in prefix_sizes:
        prefix = problem.take_prefix(class_count)
        probes = islice(generate_walks(prefix), _PROBE_WALK_COUNT)
        success_count = sum(walk.set_count > 0 for walk in probes)
        is_productive = success_count * _WALKS_PER_SET >= 2 * _PROBE_WALK_COUNT
        if is_productive or class_count == prefix_sizes[-1]:
            for walk in islice(generate_walks(prefix), walk_count):
                if walk.solution:
                    solutions.add(tuple(walk.solution))
                if len(solutions) == limit:
                    return sorted(map(list, solutions))
    return sorted(map(list, solutions))
