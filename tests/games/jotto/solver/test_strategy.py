"""The strategy search, compared with a brute-force search."""

import math
from itertools import combinations, permutations
from string import ascii_lowercase

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.games.jotto import reference
from tests.games.jotto.reference import generate_words
from wordlore.core.reporting import Reporter
from wordlore.games.jotto.solver import planner
from wordlore.games.jotto.solver.effort import LIMITS_BY_EFFORT
from wordlore.games.jotto.solver.models import StrategyConstraints
from wordlore.games.jotto.solver.resources import SolverResources
from wordlore.games.jotto.solver.strategy import compute_min_depth, find_strategy


def solve_strategy(lexicon, effort=2, threads=2, table_bytes=10**8, **constraints):
    """Return a tree for the common words of `lexicon`, and its replayed games."""
    targets = lexicon.select_vocabulary("common")
    tree = find_strategy(
        lexicon,
        StrategyConstraints(targets, **constraints),
        effort,
        SolverResources(threads, table_bytes),
        Reporter(),
    )
    return tree, reference.replay_tree(tree, lexicon, targets)


@given(reference.generate_word_lists(11), st.data(), st.none() | st.integers(1, 5))
def test_small_list_is_solved_optimally(words, data, max_guesses):
    rare = data.draw(st.sets(st.sampled_from(words), max_size=min(4, len(words) - 1)))
    lexicon = reference.create_lexicon(words, rare)
    tree, games = solve_strategy(lexicon, max_guesses=max_guesses)
    min_total = reference.compute_min_total_guesses(games, words, max_guesses)
    assert tree.is_optimal
    if min_total == math.inf:
        assert max(tree.game_lengths) > max_guesses
    else:
        assert sum(tree.game_lengths) == min_total
        worst = max(tree.game_lengths)
        assert (
            compute_min_depth(lexicon, StrategyConstraints(lexicon.select_vocabulary("common")))
            <= worst
            <= (max_guesses or worst)
        )


@pytest.mark.parametrize("count", range(13, 19))
def test_exhaustive_search_is_optimal_at_greedy_effort(count):
    words = generate_words(count, 3, "abcdefg")
    tree, _ = solve_strategy(reference.create_lexicon(words), effort=1)
    assert tree.is_optimal
    assert sum(tree.game_lengths) == reference.compute_min_total_guesses(words, words)


@given(reference.generate_word_lists(10), st.data(), st.booleans())
def test_opening_and_consistency_constraints_are_solved_optimally(words, data, is_consistent):
    lexicon = reference.create_lexicon(words, rare=words[1::4])
    opening = data.draw(st.lists(st.sampled_from(words), max_size=3, unique=True))
    opening_ids = tuple(lexicon.word_ids[word] for word in opening)
    tree, games = solve_strategy(lexicon, opening=opening_ids, is_consistent=is_consistent)
    assert all(game[: len(opening)] == opening[: len(game)] for game in games.values())
    assert tree.is_optimal
    assert sum(tree.game_lengths) == reference.compute_min_total_guesses(
        games, words, None, opening, is_consistent
    )


def test_consistent_strategy_guesses_only_candidates():
    words = generate_words(500, 4)
    _, games = solve_strategy(reference.create_lexicon(words, rare=words[::3]), is_consistent=True)
    for target, game in games.items():
        assert set(game) <= games.keys()
        assert all(
            reference.compute_score(a, b) == reference.compute_score(a, target)
            for a, b in combinations(game, 2)
        )


def test_exhausted_node_budget_does_not_claim_optimality():
    tree, _ = solve_strategy(reference.create_lexicon(list(ascii_lowercase)))
    assert not tree.is_optimal
    assert sorted(tree.game_lengths) == list(range(1, 27))


@pytest.mark.parametrize(("count", "length"), [(400, 2), (500, 4), (300, 9), (60, 40)])
def test_tree_is_independent_of_resources_at_any_word_length(count, length):
    lexicon = reference.create_lexicon(generate_words(count, length))
    tree, games = solve_strategy(lexicon, threads=1)
    assert games == solve_strategy(lexicon, threads=5, table_bytes=1000)[1]
    assert not tree.is_optimal


@pytest.mark.parametrize("max_guesses", [None, 8])
def test_parallel_rollouts_give_the_same_tree(monkeypatch, max_guesses):
    lexicon = reference.create_lexicon(generate_words(200, 4))
    monkeypatch.setattr(planner, "_PARALLEL_THRESHOLD", 10)
    parallel_games = solve_strategy(lexicon, effort=4, max_guesses=max_guesses)[1]
    monkeypatch.setattr(planner, "_PARALLEL_THRESHOLD", 1000)
    assert parallel_games == solve_strategy(lexicon, effort=4, max_guesses=max_guesses)[1]


def test_rollouts_improve_on_the_greedy_strategy():
    lexicon = reference.create_lexicon(generate_words(300, 5))
    greedy, one_round, two_rounds = (
        sum(solve_strategy(lexicon, effort)[0].game_lengths) for effort in (1, 3, 4)
    )
    assert greedy > one_round >= two_rounds


def test_anagram_class_size_may_exceed_a_byte():
    anagrams = ["".join(letters) for letters in permutations("abcdef")][:300]
    tree, _ = solve_strategy(reference.create_lexicon(anagrams + generate_words(60, 6, "defghijk")))
    assert max(tree.game_lengths) == 300


def test_non_candidate_can_be_the_best_guess():
    rhymes = ["bail", "fail", "hail", "jail", "mail", "nail", "pail", "tail"]
    tree, games = solve_strategy(
        reference.create_lexicon([*rhymes, "bfhj", "bfmn"], rare=["bfhj", "bfmn"])
    )
    assert games["tail"][0] in ("bfhj", "bfmn")
    assert sum(tree.game_lengths) < reference.compute_min_total_guesses(rhymes, rhymes)


def test_ties_go_to_the_more_common_word():
    _, games = solve_strategy(reference.create_lexicon(["tea", "dog", "ate"]))
    assert games == {"tea": ["tea"], "ate": ["tea", "ate"], "dog": ["tea", "dog"]}
    assert solve_strategy(reference.create_lexicon(["dog", "cat"]))[1]["cat"] == ["dog", "cat"]


def test_offensive_words_are_guessed_only_to_win():
    words = generate_words(400, 5)
    _, games = solve_strategy(reference.create_lexicon(words))
    early_guesses = {guess for game in games.values() for guess in game[:2]}
    _, games = solve_strategy(reference.create_lexicon(words, offensive=early_guesses))
    assert games.keys() == set(words)
    assert not early_guesses & {guess for game in games.values() for guess in game[:-1]}


def test_beam_narrows_on_a_large_list():
    assert LIMITS_BY_EFFORT[5].compute_beam_widths(3_000**2) == LIMITS_BY_EFFORT[5].beam_widths
    assert LIMITS_BY_EFFORT[5].compute_beam_widths(100_000**2) == (4,)
    assert LIMITS_BY_EFFORT[2].compute_beam_widths(100_000**2) == ()
