"""The blindfold series and its lower bound, compared with a brute-force search."""

from itertools import combinations, combinations_with_replacement, count
from string import ascii_lowercase

from hypothesis import given
from hypothesis import strategies as st

from tests.games.jotto import reference
from tests.support import get_reference_list
from wordlore.games.jotto.solver.blindfold import find_blindfold_series
from wordlore.games.jotto.solver.series import TargetSet


def find_series(words, budget=10**8, **options):
    lexicon = reference.create_lexicon(words, **options)
    targets = TargetSet(lexicon, lexicon.select_vocabulary("common"))
    return find_blindfold_series(lexicon, targets, budget)


def is_separating(guesses, targets):
    scores = {tuple(reference.compute_score(guess, word) for guess in guesses) for word in targets}
    return len(scores) == len({"".join(sorted(word)) for word in targets})


def compute_min_length(guesses, targets):
    return next(
        length
        for length in count()
        if any(is_separating(series, targets) for series in combinations(guesses, length))
    )


@given(reference.generate_word_lists(10))
def test_series_separates_the_targets_and_is_near_the_minimum(words):
    guesses, means, lower_bound = find_series(words)
    min_length = compute_min_length(words, words)
    assert is_separating(guesses, words)
    assert lower_bound <= min_length <= len(guesses) <= min_length + 1
    assert means == [
        reference.compute_mean_left(guesses[:end], words) for end in range(1, len(guesses) + 1)
    ]


@given(st.data())
def test_lower_bound_holds_for_guesses_outside_the_list(data):
    strings = ["".join(letters) for letters in combinations_with_replacement("abcde", 2)]
    words = data.draw(st.lists(st.sampled_from(strings), min_size=1, unique=True))
    assert find_series(words, budget=0).lower_bound <= compute_min_length(strings, words)


def test_lower_bound_counts_the_letters_that_guesses_must_contain():
    """Three guesses have enough score patterns for 20 words, but only six letters."""
    guesses, _, lower_bound = find_series([f"z{letter}" for letter in ascii_lowercase[:20]])
    assert (len(guesses), lower_bound) == (19, 13)


def test_local_search_shortens_the_greedy_series():
    words = get_reference_list("jotto-2845.txt").read_text().lower().split()
    greedy, improved = find_series(words, budget=0), find_series(words, budget=10**6)
    assert is_separating(improved.guesses, words)
    assert len(improved.guesses) < len(greedy.guesses)


def test_offensive_word_is_guessed_only_where_no_other_word_separates():
    assert find_series(["ab", "ac", "xy"], offensive=["ab", "xy"]).guesses == ["ac"]
    assert find_series(["ab", "cd", "xy"], offensive=["cd", "xy"]).guesses == ["ab", "cd"]
    assert find_series(["ab", "cd"], offensive=["ab", "cd"]).guesses == ["ab"]
