"""The rankings of disjoint openings, compared with a brute-force evaluation of every series."""

import gzip
import random
from concurrent.futures import ThreadPoolExecutor
from string import ascii_lowercase

import pytest
from hypothesis import given

from tests.games.jotto import reference
from tests.support import get_reference_list
from wordlore.games.jotto.solver.disjoint_openings import DisjointOpeningRanker
from wordlore.games.jotto.solver.effort import LIMITS_BY_EFFORT
from wordlore.games.jotto.solver.series import RANKING_SIZE, TargetSet


def rank_disjoint(lexicon, budget=10**8, vocabulary="all", seed_openings=()):
    with ThreadPoolExecutor(2) as pool:
        ranker = DisjointOpeningRanker(
            lexicon,
            TargetSet(lexicon, lexicon.select_vocabulary("common")),
            vocabulary,
            budget,
            pool,
        )
        return list(ranker.iter_rankings(list(seed_openings)))


def assert_valid_ranking(ranking, word_count, targets):
    for rank, opening in enumerate(ranking, start=1):
        letters = "".join(opening.words)
        assert (opening.rank, len(opening.words), len(set(letters))) == (
            rank,
            word_count,
            len(letters),
        )
        assert opening.mean_targets_left == reference.compute_mean_left(opening.words, targets)


@given(reference.generate_word_lists(16, lengths=(1, 2, 3)))
def test_small_list_is_ranked_exhaustively(words):
    for word_count, ranking in enumerate(rank_disjoint(reference.create_lexicon(words)), start=1):
        assert_valid_ranking(ranking, word_count, words)
        best = sorted(
            reference.compute_mean_left(series, words)
            for series in reference.list_disjoint_series(words, word_count)
        )
        assert [opening.mean_targets_left for opening in ranking] == best[:RANKING_SIZE]
        assert all(opening.is_exhaustive for opening in ranking)


@pytest.fixture(scope="module")
def three_letter_words():
    rng = random.Random(1)
    return sorted({"".join(rng.sample(ascii_lowercase[:14], 3)) for _ in range(150)})


def test_budget_limited_ranking_is_not_exhaustive_but_near_optimal(three_letter_words):
    lexicon = reference.create_lexicon(three_letter_words)
    exhaustive, limited = rank_disjoint(lexicon)[2], rank_disjoint(lexicon, budget=0)[2]
    assert_valid_ranking(limited, 3, three_letter_words)
    assert exhaustive[0].is_exhaustive
    assert not limited[0].is_exhaustive
    assert 1 <= limited[0].mean_targets_left / exhaustive[0].mean_targets_left < 1.05


def test_larger_vocabulary_is_never_worse_than_its_seeds(three_letter_words):
    lexicon = reference.create_lexicon(three_letter_words, rare=three_letter_words[::9])
    common = rank_disjoint(lexicon, vocabulary="common")
    assert not {word for opening in common[2] for word in opening.words} & set(
        three_letter_words[::9]
    )
    all_rankings = rank_disjoint(lexicon, budget=0, seed_openings=common[2])
    assert all_rankings[2][0].mean_targets_left <= common[2][0].mean_targets_left


def test_letter_masks_support_64_letters():
    letters = [chr(0x4E00 + number) for number in range(64)]
    words = ["".join(letters[start : start + 16]) for start in range(0, 64, 8)][:-1]
    ranking = rank_disjoint(reference.create_lexicon(words))[3]
    assert [opening.words for opening in ranking] == [words[::2]]


def test_offensive_words_are_excluded():
    singles = rank_disjoint(
        reference.create_lexicon(["ab", "ba", "cd", "ce"], offensive=["ab", "cd"])
    )[0]
    assert sorted(opening.words for opening in singles) == [["ba"], ["ce"]]


def test_rare_five_word_series_are_enumerated_exhaustively():
    words = gzip.decompress(get_reference_list("words_alpha.txt.gz").read_bytes()).decode().split()
    ranking = rank_disjoint(
        reference.create_lexicon([word for word in words if len(word) == 5]),
        LIMITS_BY_EFFORT[1].disjoint_budget,
    )[4]
    assert [(len(set("".join(opening.words))), opening.is_exhaustive) for opening in ranking] == [
        (25, True)
    ] * RANKING_SIZE
