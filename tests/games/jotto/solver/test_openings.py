"""The unrestricted openings, compared with a brute-force evaluation of every series."""

from collections import Counter
from itertools import combinations, permutations

import pytest
from hypothesis import given

from tests.games.jotto import reference
from wordlore.games.jotto.solver.openings import OpeningRanker
from wordlore.games.jotto.solver.series import RANKING_SIZE, TargetSet


def rank_openings(lexicon, budget=10**6, vocabulary="all", seed_openings=()):
    targets = TargetSet(lexicon, lexicon.select_vocabulary("common"))
    ranker = OpeningRanker(lexicon, targets, vocabulary, budget)
    return list(ranker.iter_rankings(list(seed_openings)))


def list_representatives(words):
    return list({"".join(sorted(word)): word for word in reversed(words)}.values())


def is_variant(words, other_words):
    return 2 * len(set(words) & set(other_words)) > len(words)


def assert_valid_ranking(ranking, word_count, targets):
    for rank, opening in enumerate(ranking, start=1):
        cell_sizes = Counter(
            tuple(reference.compute_score(word, target) for word in opening.words)
            for target in targets
        )
        assert (opening.rank, len(list_representatives(opening.words))) == (rank, word_count)
        assert opening.mean_targets_left == reference.compute_mean_left(opening.words, targets)
        assert opening.worst_targets_left == max(cell_sizes.values())
    means = [opening.mean_targets_left for opening in ranking]
    assert means == sorted(means)
    assert not any(is_variant(a.words, b.words) for a, b in combinations(ranking, 2))


@given(reference.generate_word_lists(9, lengths=(1, 2, 3, 7)))
def test_each_row_is_the_best_series_that_is_no_variant_of_an_earlier_row(words):
    for word_count, ranking in enumerate(rank_openings(reference.create_lexicon(words)), start=1):
        assert_valid_ranking(ranking, word_count, words)
        means = {
            series: reference.compute_mean_left(series, words)
            for series in combinations(list_representatives(words), word_count)
        }
        for opening in ranking:
            assert opening.is_exhaustive
            assert opening.mean_targets_left == min(means.values())
            means = {key: mean for key, mean in means.items() if not is_variant(key, opening.words)}
        assert len(ranking) == RANKING_SIZE or not means


@pytest.fixture(scope="module")
def words():
    """More anagram classes than one block holds."""
    return reference.generate_words(200, 4)


def test_exhaustive_pairs_span_several_blocks(words):
    targets = words[::12]
    lexicon = reference.create_lexicon(words, rare=set(words) - set(targets))
    pairs = rank_openings(lexicon)[1]
    expected = sorted(
        reference.compute_mean_left(pair, targets)
        for pair in combinations(list_representatives(words), 2)
    )
    assert pairs[0].is_exhaustive
    assert [opening.mean_targets_left for opening in pairs] == expected[:RANKING_SIZE]


def test_local_search_is_not_exhaustive_but_near_optimal():
    words = reference.generate_words(150, 4)
    lexicon = reference.create_lexicon(words)
    rankings, exhaustive = rank_openings(lexicon), rank_openings(lexicon, 10**7)[2]
    assert [ranking[0].is_exhaustive for ranking in rankings] == [True, True, False, False, False]
    for word_count, ranking in enumerate(rankings, start=1):
        assert len(ranking) == RANKING_SIZE
        assert_valid_ranking(ranking, word_count, words)
    assert exhaustive[0].is_exhaustive
    assert 1 <= rankings[2][0].mean_targets_left / exhaustive[0].mean_targets_left < 1.05


def test_ranking_is_never_worse_than_its_seeds_or_a_shorter_ranking(words):
    lexicon = reference.create_lexicon(words, rare=words[::9])
    seeds = rank_openings(lexicon, vocabulary="common")[3]
    assert not {word for opening in seeds for word in opening.words} & set(words[::9])
    means = [ranking[0].mean_targets_left for ranking in rank_openings(lexicon, 0, "all", seeds)]
    assert means[3] <= seeds[0].mean_targets_left
    assert means == sorted(means, reverse=True)


def test_anagram_class_may_have_more_targets_than_a_byte_counts():
    words = [*map("".join, permutations("abcdef")), "abcdeg", "abcxyz", "uvwxyz"]
    singles = rank_openings(reference.create_lexicon(words))[0]
    assert len(singles) == 4
    assert_valid_ranking(singles, 1, words)


def test_offensive_words_are_excluded():
    lexicon = reference.create_lexicon(["ab", "ba", "cd", "ce"], offensive=["ab", "cd"])
    assert sorted(opening.words for opening in rank_openings(lexicon)[0]) == [["ba"], ["ce"]]
    assert rank_openings(reference.create_lexicon(["ab"], offensive=["ab"])) == [[]] * 5
