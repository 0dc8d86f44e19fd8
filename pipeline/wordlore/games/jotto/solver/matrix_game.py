"""Solve a zero-sum matrix game with the simplex method."""

import numpy as np

from wordlore.games.jotto.lexicon import Array

_EPSILON = 1e-9


def solve_matrix_game(game_lengths: Array) -> Array:
    """Return the probability of each tree that minimises the worst target's expected guesses.

    `game_lengths` has a row per tree and a column per target. The linear program maximises the sum
    of the trees' weights, subject to each target's weighted guesses being at most 1. The weights
    are then normalised to sum to 1.
    """
    tree_count = len(game_lengths)
    coefficients = np.unique(game_lengths.T, axis=0)
    # Perturbing the bounds removes degenerate ties, on which the simplex method can cycle.
    bounds = 1 + _EPSILON * np.sqrt(np.arange(len(coefficients)) / len(coefficients))
    tableau = np.block([[coefficients, bounds[:, None]], [-np.ones(tree_count), 0]])
    # The variable of each column and each row. The trees come first, then a slack per constraint.
    nonbasic, basic = np.arange(tree_count), tree_count + np.arange(len(coefficients))
    while tableau[-1, (column := int(tableau[-1, :-1].argmin()))] < -_EPSILON:
        eligible = np.flatnonzero(tableau[:-1, column] > _EPSILON)
        row = eligible[(tableau[eligible, -1] / tableau[eligible, column]).argmin()]
        _apply_pivot(tableau, row, column)
        nonbasic[column], basic[row] = basic[row], nonbasic[column]
    solution = np.zeros(tree_count)
    solution[basic[basic < tree_count]] = tableau[:-1, -1][basic < tree_count]
    rounded = (solution / solution.sum()).round(6).clip(0)
    weights: Array = rounded / rounded.sum()
    return weights


def _apply_pivot(tableau: Array, row: int, column: int) -> None:
    """Exchange the variables of `row` and `column` in the condensed `tableau`, in place."""
    factors, pivot = tableau[:, column].copy(), tableau[row, column]
    tableau[:, column] = 0
    tableau[row, column] = 1
    scaled_row = tableau[row] / pivot
    tableau -= factors[:, None] * scaled_row
    tableau[row] = scaled_row
