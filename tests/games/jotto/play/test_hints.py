"""Candidate filtering and guess ranking, including the cases shared with the browser."""

from dataclasses import astuple

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.games.jotto import reference
from wordlore.games.jotto.play import hints
from wordlore.games.jotto.play.opponent import choose_casual_guess
from wordlore.games.jotto.rules import Clue, find_excluded_letters, find_required_letters


@pytest.mark.parametrize(
    "case", reference.SHARED_CASES["positions"], ids=lambda case: str(case["clues"])
)
def test_hints_match_the_shared_cases(case):
    word_list = reference.SHARED_CASES["lists"][case["list"]]
    lexicon = reference.create_lexicon(word_list["words"], offensive=word_list.get("offensive", ()))
    clues = [Clue(*clue) for clue in case["clues"]]
    candidate_ids = hints.find_candidates(lexicon, clues)
    candidates = lexicon.get_words(candidate_ids)
    assert candidates == case["possible"]
    assert "".join(find_required_letters(candidates)) == case["letters_in"]
    assert "".join(find_excluded_letters(candidates, word_list["alphabet"])) == case["letters_out"]
    for guess, mean_left, worst_left in case["prospects"]:
        evaluation = hints.evaluate_guess(lexicon, candidate_ids, guess)
        assert (round(evaluation.mean_left, 4), evaluation.worst_left) == (mean_left, worst_left)
    assert [
        evaluation.guess for evaluation in hints.rank_guesses(lexicon, candidate_ids, 5)
    ] == case["best_guesses"]
    for level, tree, guess in case["casual_guesses"]:
        assert (
            choose_casual_guess(lexicon, level, tree, lexicon.select_vocabulary("all"), clues)
            == guess
        )
    if not candidates:
        assert [list(astuple(clue)) for clue in hints.find_suspect_clues(lexicon, clues)] == case[
            "suspects"
        ]


@given(reference.generate_word_lists(40), st.data())
def test_best_guess_minimises_the_mean_remaining_candidates(words, data):
    rare = data.draw(st.sets(st.sampled_from(words), max_size=len(words) - 1))
    lexicon = reference.create_lexicon(words, rare)
    candidates = lexicon.get_words(lexicon.select_vocabulary("common"))

    def compute_mean_left(guess):
        return sum(
            len(partition) ** 2 for partition in reference.partition_targets(guess, candidates)
        ) / len(candidates)

    best, *_ = hints.rank_guesses(lexicon, lexicon.select_vocabulary("common"), 3)
    assert best.guess == min(
        lexicon.words, key=lambda word: (compute_mean_left(word), word not in candidates)
    )
    assert best.mean_left == compute_mean_left(best.guess)


def test_partition_sizes_do_not_overflow_a_byte():
    words = [f"z{chr(0x430 + a)}{chr(0x561 + b)}" for a in range(20) for b in range(20)]
    lexicon = reference.create_lexicon([*words, "zxy", "абв"], rare=["zxy", "абв"])
    best = hints.rank_guesses(lexicon, lexicon.select_vocabulary("common"), 402)
    assert (best[0].guess, best[0].worst_left) == ("абв", 340)
    assert "zxy" not in [evaluation.guess for evaluation in best]


def test_offensive_word_is_suggested_only_as_a_last_resort():
    lexicon = reference.create_lexicon(["ab", "ac", "bd"], offensive=["ab"])
    all_words = lexicon.select_vocabulary("all")
    assert [evaluation.guess for evaluation in hints.rank_guesses(lexicon, all_words, 5)] == [
        "ac",
        "bd",
    ]
    candidates = hints.find_candidates(lexicon, [Clue("ac", 1)])
    assert [evaluation.guess for evaluation in hints.rank_guesses(lexicon, candidates, 5)] == ["ab"]
