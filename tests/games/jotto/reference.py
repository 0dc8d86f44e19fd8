"""Brute-force reference implementations, test data, and validators for stored strategies."""

import json
import math
import random
from collections import Counter, defaultdict
from functools import cache
from itertools import combinations

from hypothesis import strategies as st

from tests.support import ROOT, run_query
from wordlore.games.jotto.lexicon import Lexicon

ALPHABETS = ["abcdef", "абвгдеё", "añçøß𐐨", "abcdefghijkl"]
#: The cases that the JavaScript tests also run.
SHARED_CASES = json.loads((ROOT / "tests/cases/jotto.json").read_text(encoding="utf-8"))


@st.composite
def generate_word_lists(draw, max_size, lengths=(1, 2, 3, 4)):
    """Draw distinct words of one length. Small alphabets produce repeated letters and anagrams."""
    length = draw(st.sampled_from(lengths))
    word = st.text(draw(st.sampled_from(ALPHABETS)), min_size=length, max_size=length)
    return draw(st.lists(word, min_size=1, max_size=max_size, unique=True))


def generate_words(count, length, alphabet="abcdefghijklmn"):
    """Return up to `count` distinct pseudo-random words, sorted. `count` is also the seed."""
    rng = random.Random(count)
    return sorted({"".join(rng.choices(alphabet, k=length)) for _ in range(count)})


def create_lexicon(words, rare=(), offensive=()):
    """Return a lexicon of `words` in order, with the `rare` and then the `offensive` ones last."""
    ordered = sorted(words, key=lambda word: (word in offensive, word in rare))
    rows = [(word, "rare" if word in rare else "common", word in offensive) for word in ordered]
    return Lexicon(len(words[0]), rows)


def compute_score(guess, target):
    unmatched = list(target)
    for letter in guess:
        if letter in unmatched:
            unmatched.remove(letter)
    return len(target) - len(unmatched)


def partition_targets(guess, targets):
    """Return the `targets` other than `guess`, grouped by their score."""
    partitions = defaultdict(list)
    for target in targets:
        if target != guess:
            partitions[compute_score(guess, target)].append(target)
    return [tuple(partition) for partition in partitions.values()]


def compute_min_total_guesses(targets, guesses, max_guesses=None, opening=(), is_consistent=False):
    """Return the optimal sum of game lengths by exhaustive search, or infinity if infeasible."""

    @cache
    def solve(candidates, turns_remaining, opening):
        if not turns_remaining:
            return math.inf
        allowed = opening[:1] or (candidates if is_consistent else guesses)
        return len(candidates) + min(
            sum(solve(partition, turns_remaining - 1, opening[1:]) for partition in partitions)
            for partitions in (partition_targets(guess, candidates) for guess in allowed)
            if opening or partitions != [candidates]
        )

    return solve(tuple(targets), max_guesses or len(targets) + len(opening), tuple(opening))


def compute_mean_left(series, targets):
    """Return the mean number of `targets` that remain after all the guesses of `series`."""
    sizes = Counter(tuple(compute_score(word, target) for word in series) for target in targets)
    return sum(size * size for size in sizes.values()) / len(targets)


def list_disjoint_series(words, word_count):
    """Return every series of `word_count` anagram classes in which no letter occurs twice."""
    classes = sorted({"".join(sorted(word)) for word in words})
    letter_count = word_count * len(words[0])
    return [
        series
        for series in combinations(classes, word_count)
        if len(set("".join(series))) == letter_count
    ]


def replay_decisions(decisions, targets, words):
    """Return each target's guesses under `decisions`, a map of scores to (guess, candidate count).

    Assert that every guess is in `words`, and that every node is reached by that many targets.
    """
    games, visit_counts = {}, Counter()
    for target in targets:
        scores, guesses = (), []
        while target not in guesses:
            visit_counts[scores] += 1
            guesses.append(decisions[scores][0])
            scores += (compute_score(guesses[-1], target),)
        games[target] = guesses
    assert {guess for guess, _ in decisions.values()} <= set(words)
    assert visit_counts == {scores: count for scores, (_, count) in decisions.items()}
    return games


def replay_tree(tree, lexicon, targets):
    """Return each target's guesses under `tree`, and assert that all its views agree with them."""
    decisions = {
        tuple(scores): (guess, count) for scores, guess, count in tree.list_decisions(lexicon.words)
    }
    games = replay_decisions(decisions, lexicon.get_words(targets), lexicon.words)
    assert list(tree.iter_games(lexicon.words)) == [games[target] for target in sorted(games)]
    assert tree.game_lengths.tolist() == [len(game) for game in games.values()]
    assert tree.worst_guesses == max(tree.game_lengths)
    return games


def load_mixture(dataset):
    """Return {tree: (weight, games)}, and assert that each guess depends only on earlier scores."""
    trees, next_guesses = {}, {}
    for tree, weight, target, guesses in run_query(dataset, "from jotto_mixture"):
        assert trees.setdefault(tree, (weight, {}))[0] == weight > 0
        assert guesses.index(target) == len(guesses) - 1
        trees[tree][1][target], path = guesses, (tree,)
        for guess in guesses:
            assert next_guesses.setdefault(path, guess) == guess
            path += (compute_score(guess, target),)
    return trees


def load_games(dataset, length=5):
    """Return `jotto_games` as a dict, and assert that replaying `jotto_tree` gives the same."""
    rows = run_query(dataset, "select scores, guess, targets_left from jotto_tree")
    decisions = {tuple(scores): (guess, count) for scores, guess, count in rows}
    assert len(decisions) == len(rows), "the same clues must always lead to the same guess"
    games = dict(run_query(dataset, "select target, guesses from jotto_games"))
    words = [
        word for (word,) in run_query(dataset, "select word from words where length = ?", length)
    ]
    assert replay_decisions(decisions, games, words) == games
    return games
