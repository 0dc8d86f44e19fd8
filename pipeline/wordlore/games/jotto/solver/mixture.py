"""Find a mixed strategy against an adversary who knows the strategy and chooses the secret."""

import math
from collections.abc import Sequence
from functools import partial

import numpy as np

from wordlore.core.reporting import Reporter
from wordlore.games.jotto.lexicon import Array, Lexicon
from wordlore.games.jotto.solver.effort import LIMITS_BY_EFFORT
from wordlore.games.jotto.solver.matrix_game import solve_matrix_game
from wordlore.games.jotto.solver.models import DecisionTree, Mixture, StrategyConstraints
from wordlore.games.jotto.solver.planner import Planner
from wordlore.games.jotto.solver.resources import SolverResources

#: The beam widths of the retry after a greedy tree exceeds --max-guesses.
_RETRY_BEAM_WIDTHS = (10,)


def find_mixture(
    lexicon: Lexicon,
    constraints: StrategyConstraints,
    initial_tree: DecisionTree,
    tree_count: int,
    effort: int,
    resources: SolverResources,
    reporter: Reporter,
) -> Mixture:
    """Return a mixture of at most `tree_count` trees, starting from `initial_tree`.

    This is the multiplicative weights method. In each iteration the hider raises the probability
    of the targets that the trees so far find slowest, and the guesser builds a best response. The
    hider's average distribution is hard for every tree, and the optimally weighted trees leave no
    secret much harder than the others.
    """
    pair_count = tree_count * lexicon.count_class_pairs(constraints.targets)
    beam_widths = LIMITS_BY_EFFORT[effort].compute_mixture_widths(pair_count)
    find_response = partial(_find_best_response, lexicon, constraints, beam_widths, resources)
    # At a higher rate the trees overfit a few targets; at a lower rate they do not adapt.
    learning_rate = 2.5 / initial_tree.worst_guesses * min(1, 8 / math.sqrt(tree_count))
    trees, total_guesses = [initial_tree], initial_tree.game_lengths
    distributions = [_apply_softmax(rate * total_guesses) for rate in (0, learning_rate)]
    with reporter.track_progress("mixing strategies", tree_count - 1) as report_progress:
        while len(trees) < tree_count:
            trees.append(find_response(distributions[-1]))
            total_guesses = total_guesses + trees[-1].game_lengths
            distributions.append(_apply_softmax(learning_rate * total_guesses))
            report_progress(1)
    valid_trees = [tree for tree in trees if constraints.is_satisfied_by(tree)]
    return _create_mixture(valid_trees, np.mean(distributions, axis=0))


def _apply_softmax(logits: Array) -> Array:
    """Return probabilities proportional to `exp(logits)`."""
    odds = np.exp(logits - logits.max())
    probabilities: Array = odds / odds.sum()
    return probabilities


def _find_best_response(
    lexicon: Lexicon,
    constraints: StrategyConstraints,
    beam_widths: Sequence[int],
    resources: SolverResources,
    probabilities: Array,
) -> DecisionTree:
    """Return the guesser's tree for a hider who draws the secret with `probabilities`."""
    tree = Planner(lexicon, constraints, beam_widths, resources, probabilities).build_tree()
    if constraints.is_satisfied_by(tree) or beam_widths:
        return tree
    return Planner(lexicon, constraints, _RETRY_BEAM_WIDTHS, resources, probabilities).build_tree()


def _create_mixture(trees: list[DecisionTree], secret_probabilities: Array) -> Mixture:
    """Return the optimal mixture of `trees`, without those whose weight is zero."""
    weights = solve_matrix_game(np.array([tree.game_lengths for tree in trees]))
    support = np.flatnonzero(weights)
    return Mixture([trees[index] for index in support], weights[support], secret_probabilities)
