"""Crib sheets: correctness, minimality and tie-breaking."""

import random

import pytest

from tests.games.ghost.reference import ReferenceGhost
from tests.games.ghost.support import (
    assert_cribs_win,
    build_ghost_dataset,
    fetch_crib,
    generate_words,
)
from tests.support import run_query

TIERS = ("common", "familiar", "rare")


@pytest.mark.parametrize(("seed", "min_lengths"), [(1, (1, 4)), (2, (3, 2))])
def test_cribs_win_and_minimise_size_then_tier(tmp_path, seed, min_lengths):
    def compute_cost(words):
        return len(words), sum(TIERS.index(tiers[word]) for word in words)

    rng = random.Random(seed)
    tiers = {word: rng.choice(TIERS) for word in generate_words(seed, 45)}
    dataset = build_ghost_dataset(tmp_path, tiers, min_length=min_lengths)
    for min_length in min_lengths:
        for tier_count, vocabulary in enumerate(("common", "familiar", "all"), 1):
            words = [word for word, tier in tiers.items() if tier in TIERS[:tier_count]]
            reference = ReferenceGhost(words, min_length=min_length)
            assert_cribs_win(dataset, reference, vocabulary, min_length)
            first_seat_crib, second_seat_crib = (
                fetch_crib(dataset, seat, vocabulary, min_length) for seat in (1, 2)
            )
            assert compute_cost(first_seat_crib) == min(
                map(compute_cost, reference.list_cribs("", 1)), default=(0, 0)
            )
            for opening in reference.list_moves(""):
                replies = [word for word in second_seat_crib if word[0] == opening]
                assert compute_cost(replies) == min(
                    map(compute_cost, reference.list_cribs(opening, 2)), default=(0, 0)
                )


def test_second_seat_has_a_crib_for_each_losing_opening(tmp_path):
    dataset = build_ghost_dataset(tmp_path, ["bear", "camel", "ghost", "ghoul", "goat"])
    assert run_query(dataset, "from ghost_cribs") == [
        (4, "all", 1, "b", "bear"),
        (4, "all", 2, "c", "camel"),
        (4, "all", 2, "g", "ghost"),
    ]


def test_crib_prefers_a_rarer_word_to_an_offensive_one(tmp_path):
    tiers = {"darn": "common", "daut": "rare"}
    assert fetch_crib(build_ghost_dataset(tmp_path / "unmarked", tiers), 1) == {"darn"}
    assert fetch_crib(build_ghost_dataset(tmp_path / "marked", tiers, offensive=["darn"]), 1) == {
        "daut"
    }


def test_crib_keeps_an_offensive_word_if_that_makes_it_smaller(tmp_path):
    assert fetch_crib(
        build_ghost_dataset(tmp_path, ["darn", "dame", "damp"], offensive=["darn"]), 1
    ) == {"darn"}


def test_rank_breaks_ties_within_a_tier(tmp_path):
    dataset = build_ghost_dataset(tmp_path, ["date", "dare", "dame"], is_ranked=True)
    assert fetch_crib(dataset, 1) == {"date"}
