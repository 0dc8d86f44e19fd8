"""The mixed strategy: its weights, its tables and its expected guesses."""

from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from tests.games.jotto import reference
from tests.support import create_dataset, run_query, run_stage
from wordlore.core.reporting import Reporter
from wordlore.games.jotto.solver.effort import DEFAULT_TREE_COUNT, compute_default_tree_count
from wordlore.games.jotto.solver.matrix_game import solve_matrix_game
from wordlore.games.jotto.solver.mixture import find_mixture
from wordlore.games.jotto.solver.models import StrategyConstraints
from wordlore.games.jotto.solver.planner import Planner
from wordlore.games.jotto.solver.resources import SolverResources
from wordlore.games.jotto.solver.strategy import find_strategy


def solve_mixture(lexicon, tree_count=8, threads=2, **options):
    """Return the initial tree, a mixture for the common words, and its trees' replayed games."""
    constraints, resources = (
        StrategyConstraints(lexicon.select_vocabulary("common"), **options),
        SolverResources(threads),
    )
    initial_tree = find_strategy(lexicon, constraints, 2, resources, Reporter())
    mixture = find_mixture(lexicon, constraints, initial_tree, tree_count, 1, resources, Reporter())
    games = [reference.replay_tree(tree, lexicon, constraints.targets) for tree in mixture.trees]
    return initial_tree, mixture, games


@given(arrays(int, st.tuples(st.integers(1, 8), st.integers(1, 12)), elements=st.integers(1, 4)))
def test_matrix_game_solution_has_no_duality_gap(lengths):
    """If the hider's lower bound equals the guesser's upper bound, both strategies are optimal."""
    guesser, hider = solve_matrix_game(lengths), solve_matrix_game(5 - lengths.T)
    for weights in (guesser, hider):
        assert weights.min() >= 0
        assert weights.sum() == pytest.approx(1)
    assert (guesser @ lengths).max() == pytest.approx((lengths @ hider).min(), abs=1e-4)


@given(reference.generate_word_lists(30), st.integers(1, 6))
def test_mixture_is_never_worse_than_the_initial_tree(words, tree_count):
    initial_tree, mixture, games = solve_mixture(
        reference.create_lexicon(words, rare=words[1::5]), tree_count
    )
    assert 1 <= len(games) <= tree_count
    assert mixture.expected_guesses.max() <= initial_tree.worst_guesses + 1e-4
    assert mixture.secret_probabilities.min() > 0
    assert mixture.secret_probabilities.sum() == pytest.approx(1)


def test_mixture_is_independent_of_the_thread_count():
    lexicon = reference.create_lexicon(reference.generate_words(400, 4))
    _, serial, serial_games = solve_mixture(lexicon, threads=1)
    _, parallel, parallel_games = solve_mixture(lexicon, threads=4)
    assert serial_games == parallel_games
    assert serial.weights.tolist() == parallel.weights.tolist()


def test_every_tree_satisfies_the_constraints():
    lexicon = reference.create_lexicon(reference.generate_words(150, 5))
    options = {"opening": (3, 70), "is_consistent": True}
    max_guesses = solve_mixture(lexicon, 1, **options)[0].worst_guesses
    assert (
        max(tree.worst_guesses for tree in solve_mixture(lexicon, **options)[1].trees) > max_guesses
    )
    _, _, trees = solve_mixture(lexicon, max_guesses=max_guesses, **options)
    assert len(trees) > 1
    for target, game in (pair for games in trees for pair in games.items()):
        assert game[:2] == lexicon.get_words([3, 70])[: len(game)]
        assert len(game) <= max_guesses
        for turn, guess in enumerate(game[2:], start=2):
            assert all(
                reference.compute_score(earlier, guess) == reference.compute_score(earlier, target)
                for earlier in game[:turn]
            )


def test_probable_secret_is_guessed_first():
    lexicon = reference.create_lexicon(reference.generate_words(300, 5))
    constraints = StrategyConstraints(lexicon.select_vocabulary("all"))
    hardest = (
        Planner(lexicon, constraints, (), SolverResources(1)).build_tree().game_lengths.argmax()
    )
    probabilities = np.where(
        constraints.targets == hardest, 0.9, 0.1 / (len(constraints.targets) - 1)
    )
    assert (
        Planner(lexicon, constraints, (), SolverResources(1), probabilities)
        .build_tree()
        .game_lengths[hardest]
        == 1
    )


def test_offensive_anagram_is_guessed_neither_first_nor_always_last():
    words = ["".join(letters) for letters in permutations("abc")]
    _, mixture, trees = solve_mixture(reference.create_lexicon(words, offensive=["cab"]), 16)
    assert all(games["cab"][0] != "cab" for games in trees)
    assert mixture.expected_guesses.max() < 3.6


def test_mixture_and_secrets_tables_are_consistent(small_dataset):
    trees = reference.load_mixture(small_dataset)
    assert sorted(trees) == list(range(1, len(trees) + 1))
    assert sum(weight for weight, _ in trees.values()) == pytest.approx(1)
    secrets = run_query(small_dataset, "from jotto_secrets")
    assert [target for target, _, _ in secrets] == sorted(reference.load_games(small_dataset))
    assert sum(chance for _, _, chance in secrets) == pytest.approx(1)
    for target, expected, _ in secrets:
        assert expected == pytest.approx(
            sum(weight * len(games[target]) for weight, games in trees.values())
        )


def test_one_large_anagram_class_needs_only_two_trees(tmp_path):
    dataset = create_dataset(
        tmp_path, ["".join(letters) for letters in permutations("abcdefg")][:400]
    )
    (headline,) = run_stage(dataset, "jotto", length=7)
    assert "200.5 guesses on average and 400 at worst, which is optimal" in headline
    assert "A mixture of 2 strategies needs at most 200.50" in headline


def test_default_tree_count_decreases_for_long_lists_and_long_games():
    assert compute_default_tree_count(3_000**2, 20_000) == DEFAULT_TREE_COUNT
    assert 1 < compute_default_tree_count(12_000**2, 100_000) < DEFAULT_TREE_COUNT
    assert (
        compute_default_tree_count(100_000**2, 900_000)
        == compute_default_tree_count(1, 5040**2 // 2)
        == 1
    )


@pytest.mark.slow
def test_mixture_meets_the_bound_for_the_reference_list(reference_dataset):
    dataset = reference_dataset("jotto-2845.txt")
    run_stage(dataset, "jotto", trees=64, effort=1)
    by_target = "select sum(weight * len(guesses)) as mean from jotto_mixture group by target"
    ((targets, worst),) = run_query(dataset, f"select count(*), max(mean) from ({by_target})")
    assert targets == 2845
    assert worst <= 7
