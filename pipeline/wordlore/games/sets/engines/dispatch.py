"""Run a problem on the engine that the search context selects."""

from wordlore.games.sets.engines import disk
from wordlore.games.sets.engines.context import SearchContext
from wordlore.games.sets.engines.solutions import TEMP_SOLUTIONS, SolutionTable
from wordlore.games.sets.problem import Problem, SetCounts


def count_sets(context: SearchContext, problem: Problem) -> SetCounts:
    """Return the exact counts for `problem` without storing any set."""
    return solve(context, problem, TEMP_SOLUTIONS, max_sets=0)[1]


def solve(
    context: SearchContext, problem: Problem, table_name: str, max_sets: int
) -> tuple[SolutionTable, SetCounts]:
    """Return the new table `table_name` with all sets of `problem`, and their counts.

    If there are more than `max_sets` letter sets, the counts are exact and the table is empty.
    """
    table = SolutionTable.create(context.db, table_name, problem)
    if not problem.is_feasible:
        return table, SetCounts(0, 0)
    if context.engine == "disk":
        return table, disk.solve(context, table, max_sets)
    from wordlore.games.sets.engines import memory  # Imported lazily, because it loads Numba.

    return table, memory.solve(context, table, max_sets)
