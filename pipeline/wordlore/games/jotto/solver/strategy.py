"""Find the decision tree that minimises the mean number of guesses."""

from dataclasses import replace

import numpy as np

from wordlore.core.reporting import Reporter
from wordlore.games.jotto.lexicon import Lexicon
from wordlore.games.jotto.solver.effort import LIMITS_BY_EFFORT
from wordlore.games.jotto.solver.models import DecisionTree, StrategyConstraints
from wordlore.games.jotto.solver.planner import Planner
from wordlore.games.jotto.solver.resources import SolverResources

#: An exhaustive search is attempted if the targets have at most this many anagram classes.
_MAX_EXHAUSTIVE_CLASSES = 40
#: The exhaustive search aborts at a node that has this many distinct splits.
_EXHAUSTIVE_BEAM_WIDTH = 2048
#: With a narrower beam, meeting --max-guesses raises the mean number of guesses considerably.
_MIN_CONSTRAINED_EFFORT = 3


def find_strategy(
    lexicon: Lexicon,
    constraints: StrategyConstraints,
    effort: int,
    resources: SolverResources,
    reporter: Reporter,
) -> DecisionTree:
    """Return the best tree found at `effort`.

    It exceeds `constraints.max_guesses` only if no tree within that limit was found.
    """

    def build_tree(constraints: StrategyConstraints, effort: int) -> DecisionTree:
        pair_count = lexicon.count_class_pairs(constraints.targets)
        beam_widths = LIMITS_BY_EFFORT[effort].compute_beam_widths(pair_count)
        with reporter.track_progress("searching for a strategy", 1) as report_progress:
            return Planner(lexicon, constraints, beam_widths, resources).build_tree(report_progress)

    if np.count_nonzero(lexicon.count_by_class(constraints.targets)) <= _MAX_EXHAUSTIVE_CLASSES:
        cost_per_node = len(lexicon.class_letters) + 1000
        node_budget = int(LIMITS_BY_EFFORT[effort].proof_budget) // cost_per_node
        planner = Planner(lexicon, constraints, [_EXHAUSTIVE_BEAM_WIDTH], resources)
        if optimal_tree := planner.find_optimal_tree(node_budget):
            return optimal_tree
        del planner  # Free its transposition table before the next search allocates one.
    unconstrained = build_tree(replace(constraints, max_guesses=None), effort)
    if constraints.is_satisfied_by(unconstrained) or is_limit_infeasible(lexicon, constraints):
        return unconstrained
    constrained = build_tree(constraints, max(effort, _MIN_CONSTRAINED_EFFORT))
    return min(unconstrained, constrained, key=lambda tree: tree.worst_guesses)


def is_limit_infeasible(lexicon: Lexicon, constraints: StrategyConstraints) -> bool:
    """Return whether a counting argument shows that `constraints.max_guesses` cannot be met."""
    max_guesses = constraints.max_guesses
    return max_guesses is not None and max_guesses < compute_min_depth(lexicon, constraints)


def compute_min_depth(lexicon: Lexicon, constraints: StrategyConstraints) -> int:
    """Return a lower bound on the worst-case number of guesses for `constraints.targets`."""
    class_sizes = lexicon.count_by_class(constraints.targets)
    depth = capacity = 0
    while capacity < np.count_nonzero(class_sizes):
        depth, capacity = depth + 1, capacity + lexicon.length**depth
    return max(depth, int(class_sizes.max()))
