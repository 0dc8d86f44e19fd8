"""The computer opponent's difficulty levels. The site's scripts implement the same levels."""

import random
from collections.abc import Sequence

import numpy as np

from wordlore.games.jotto.lexicon import Array, Lexicon
from wordlore.games.jotto.play.game import Game
from wordlore.games.jotto.play.hints import find_candidates, rank_guesses
from wordlore.games.jotto.rules import Clue, Level

#: The levels that guess at random, each with the slice of the clues that its guesses must match.
_CASUAL_CLUE_WINDOWS: dict[Level, slice] = {"easy": slice(-4, None), "medium": slice(None)}
#: The number of distinct deterministic strategies of a casual level.
_CASUAL_TREE_COUNT = 1_000_000


class Opponent:
    """The computer's choices in one game, all determined by `seed`."""

    def __init__(self, game: Game, level: Level, seed: int) -> None:
        self._game, self._level = game, level
        self._uses_mixture = level == "expert" and game.has_mixture
        #: Whether expert falls back to hard, because these targets have no stored mixture.
        self.is_mixture_missing = level == "expert" and not game.has_mixture
        #: Whether it falls back to the best hint, because these targets have no stored strategy.
        self.is_strategy_missing = level not in _CASUAL_CLUE_WINDOWS and not game.has_strategy
        # Only `random()` is guaranteed to give the same sequence in every version of Python.
        rng = random.Random(seed)
        self._secret_random_value, tree_random_value = rng.random(), rng.random()
        if self._uses_mixture:
            self._tree = 1 + _sample_index(game.get_tree_weights(), tree_random_value)
        else:
            self._tree = int(tree_random_value * _CASUAL_TREE_COUNT)

    def choose_secret(self) -> str:
        game = self._game
        secrets = game.list_secrets(is_expert=self._uses_mixture)
        weights = (
            game.get_secret_probabilities(secrets) if self._uses_mixture else [1] * len(secrets)
        )
        return secrets[_sample_index(weights, self._secret_random_value)]

    def choose_guess(self, clues: Sequence[Clue]) -> str | None:
        """Return the next guess, or None if no word of the list is consistent with `clues`."""
        game = self._game
        search_space = game.select_search_space(clues)
        if not len(candidates := find_candidates(game.lexicon, clues, search_space)):
            return None
        if self._level in _CASUAL_CLUE_WINDOWS:
            return choose_casual_guess(game.lexicon, self._level, self._tree, search_space, clues)
        if not self._uses_mixture:
            return game.choose_guess(clues)
        guess = game.get_mixture_guess(self._tree, clues, game.lexicon.words[candidates[0]])
        return guess or rank_guesses(game.lexicon, candidates, 1)[0].guess


def choose_casual_guess(
    lexicon: Lexicon, level: Level, tree: int, word_ids: Array, clues: Sequence[Clue]
) -> str:
    """Return an unguessed word from `word_ids` that matches the `clues` in the window of `level`.

    `tree`, modulo the number of such words, selects one.
    """
    unguessed = np.setdiff1d(word_ids, [lexicon.word_ids.get(clue.guess, -1) for clue in clues])
    candidates = find_candidates(lexicon, clues[_CASUAL_CLUE_WINDOWS[level]], unguessed)
    choices = lexicon.filter_offensive(candidates)
    return lexicon.words[int(choices[tree % len(choices)])]


def _sample_index(weights: Sequence[float], random_value: float) -> int:
    """Return an index drawn in proportion to `weights`, given a `random_value` in [0, 1)."""
    cumulative = np.cumsum(weights)
    return int(np.searchsorted(cumulative[:-1], random_value * cumulative[-1], side="right"))
