"""Choose between an exhaustive search and an estimate, based on the estimated cost."""

from dataclasses import replace

from wordlore.core.formatting import format_estimate
from wordlore.games.sets.engines import dispatch
from wordlore.games.sets.engines.context import SearchContext
from wordlore.games.sets.estimator import (
    COARSE_WALK_COUNT,
    PRECISE_WALK_COUNT,
    Estimate,
    estimate_search,
)
from wordlore.games.sets.options import NARROWING_HINT
from wordlore.games.sets.problem import Problem, SetCounts

#: The number of steps that each engine runs in one or two minutes.
_MAX_STEPS = {"disk": 1e9, "memory": 1e10}
#: The number of steps that either engine runs in one or two seconds.
_FAST_SEARCH_STEPS = 2e7


def estimate_adaptively(problem: Problem) -> Estimate:
    """Return a coarse estimate if it shows that the search is small, else one from more walks."""
    coarse = estimate_search(problem, COARSE_WALK_COUNT)
    return coarse if coarse.step_count < _MAX_STEPS["disk"] / 10 else estimate_search(problem)


def estimate_count_over_limit(problem: Problem, estimate: Estimate, max_sets: int) -> int | None:
    """Return the estimated set count if it exceeds `max_sets`, or None if the search should run.

    A fast search runs unless the lower bound of `estimate` already exceeds `max_sets`.
    """
    must_exceed = estimate.lower_bound > max_sets
    may_exceed = estimate.set_count + 4 * estimate.standard_error > max_sets
    if not must_exceed and (estimate.merged_step_count < _FAST_SEARCH_STEPS or not may_exceed):
        return None
    precise = estimate_search(problem, PRECISE_WALK_COUNT)
    if must_exceed or precise.set_count - precise.standard_error > max_sets:
        return max(round(precise.set_count), max_sets + 1)
    return None


def count_if_tractable(context: SearchContext, problem: Problem) -> SetCounts | None:
    """Return the exact counts, or None if computing them would take more than a few minutes."""
    estimate = estimate_adaptively(problem)
    if context.engine == "memory" and estimate.step_count <= _MAX_STEPS["memory"]:
        return dispatch.count_sets(context, problem)
    if estimate.merged_step_count <= _MAX_STEPS["disk"]:
        # The disk engine merges all equal states; the memory engine's memo table has a fixed size.
        return dispatch.count_sets(replace(context, engine="disk"), problem)
    return None


def report_long_search(context: SearchContext, estimate: Estimate) -> None:
    """Print a note if `estimate` predicts a search of more than a few minutes."""
    if estimate.merged_step_count > _MAX_STEPS[context.engine]:
        engine_hint = "--engine memory, " if context.engine == "disk" else ""
        steps = format_estimate(estimate.merged_step_count)
        context.reporter.note(
            f"The search for sets may take a long time ({steps} steps). "
            f"To shorten it, use {engine_hint}{NARROWING_HINT}. Ctrl-C cancels it safely."
        )
