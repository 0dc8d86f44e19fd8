"""The Spook and Xghost search, compared with the reference solver."""

from itertools import pairwise

import pytest

from tests.games.ghost.reference import ReferenceGhost
from tests.games.ghost.support import build_ghost_dataset, generate_words, get_hint
from tests.support import run_cli, run_query
from wordlore.dataset.connect import open_dataset
from wordlore.games.ghost.rules import OPPOSITE_OUTCOME, SEARCHED_VARIANTS, RuleSet
from wordlore.games.ghost.solver import search

UNLIMITED_STEPS = 10**9


def create_search(variant, words):
    return search.MinimaxSearch(RuleSet(variant, 1, "all", 2), words)


@pytest.mark.parametrize("variant", SEARCHED_VARIANTS)
@pytest.mark.parametrize("seed", range(12))
def test_every_position_matches_the_reference_solver(monkeypatch, variant, seed):
    # Force the transposition table to grow, and searches to be suspended and resumed.
    monkeypatch.setattr(search, "_INITIAL_SLOT_COUNT", 64)
    monkeypatch.setattr(search, "_MAX_SLOT_COUNT", 2**16)
    monkeypatch.setattr(search, "_TIME_SLICE_STEPS", 5000)
    words = generate_words(seed, 5 + 2 * seed, "abcż𐐨"[: 2 + seed % 4], (2 + seed % 3, 7))
    reference, solver = ReferenceGhost(words, variant, 1), create_search(variant, words)
    fragments = sorted(reference.positions - reference.terminals, key=len)
    outcomes = solver.solve(fragments, UNLIMITED_STEPS, lambda amount: None)
    assert outcomes == {fragment: reference.solve(fragment).outcome for fragment in fragments}
    for fragment in fragments:
        moves = {
            move: evaluation.outcome for move, evaluation in solver.evaluate_moves(fragment).items()
        }
        assert moves == {
            move: reference.solve(move).outcome for move in reference.list_moves(fragment)
        }


@pytest.mark.parametrize("variant", SEARCHED_VARIANTS)
def test_outcome_past_a_limit_is_unknown_but_never_wrong(monkeypatch, variant):
    words = generate_words(1, 60, "abcdef", (5, 8))
    reference, solved_counts = ReferenceGhost(words, variant, 1), []
    for max_steps, max_slots in [
        (1, 2**16),
        (20_000, 2**16),
        (UNLIMITED_STEPS, 16),
        (UNLIMITED_STEPS, 2**16),
    ]:
        monkeypatch.setattr(search, "_INITIAL_SLOT_COUNT", 16)
        monkeypatch.setattr(search, "_MAX_SLOT_COUNT", max_slots)
        outcomes = create_search(variant, words).solve(
            reference.list_moves(""), max_steps, lambda amount: None
        )
        assert all(
            outcomes[letter] in ("unknown", reference.solve(letter).outcome) for letter in outcomes
        )
        solved_counts.append(sum(outcome != "unknown" for outcome in outcomes.values()))
    assert solved_counts[0] == 0
    assert solved_counts[2] < solved_counts[3] == 6


@pytest.fixture(scope="module")
def random_dataset(tmp_path_factory):
    words = generate_words(7, 30, "abcż", (3, 6))
    directory = tmp_path_factory.mktemp("searched")
    return words, build_ghost_dataset(
        directory, [*words, "x"], min_length=[3, 1], variant=SEARCHED_VARIANTS
    )


@pytest.mark.parametrize("variant", SEARCHED_VARIANTS)
def test_ghost_searches_stores_the_root_and_each_first_letter(random_dataset, variant):
    words, dataset = random_dataset
    sql = "select position, outcome from ghost_searches where variant = ? and min_length = ?"
    for min_length in (3, 1):
        reference = ReferenceGhost([*words, "x"], variant, min_length)
        expected = [
            (fragment, reference.solve(fragment).outcome)
            for fragment in ["", *reference.list_moves("")]
        ]
        assert run_query(dataset, sql, variant, min_length) == expected


@pytest.mark.parametrize("variant", SEARCHED_VARIANTS)
def test_hint_matches_the_reference_solver(random_dataset, variant):
    words, dataset = random_dataset
    with open_dataset(dataset) as db:
        for user_input, ban in [("", []), ("", words[::2]), ("b", []), ("ca", words[:3])]:
            reference = ReferenceGhost(set(words) - set(ban), variant, 3)
            hint = get_hint(db, user_input, variant=variant, ban=ban)
            assert (hint.outcome, hint.plies) == (reference.solve(hint.fragment).outcome, None)
            assert sorted(move.fragment for move in hint.moves) == reference.list_moves(
                hint.fragment
            )
            for move in hint.moves:
                assert move.outcome == OPPOSITE_OUTCOME[reference.solve(move.fragment).outcome]
                assert move.word in reference.valid_words
                assert move.fragment in reference.list_fragments(move.word)
                assert move.finisher == (move.outcome == "win")
            line = [hint.fragment, *hint.best_line]
            assert all(
                next_fragment in reference.list_moves(fragment)
                for fragment, next_fragment in pairwise(line)
            )
            assert line[-1] == reference.canonicalise(hint.word)


def test_reaching_the_search_limit_is_reported(tmp_path):
    dataset = build_ghost_dataset(tmp_path, generate_words(1, 3000, "abcdefghijkl", (8, 13)))
    result = run_cli("ghost", "--variant", "xghost", "--search-limit", 1, "--dataset", dataset)
    assert "xghost: the winner is unknown" in result.stdout
    assert "Raise --search-limit" in result.stderr
    assert run_query(dataset, "select distinct outcome from ghost_searches") == [("unknown",)]
    hint = run_cli("hint", "ghost", "a", "--variant", "xghost", "--dataset", dataset).stdout
    assert "reached its limit" in hint
