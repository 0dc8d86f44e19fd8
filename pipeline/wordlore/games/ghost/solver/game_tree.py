"""The interface to one rule set's positions, whether they are stored or searched on demand."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from itertools import chain

from wordlore.games.ghost.rules import Outcome
from wordlore.games.ghost.words import ValidWords


class GameTree(ABC):
    """A move is represented by the fragment that it produces.

    Every `fragment` must be canonical (`RuleSet.canonicalise`), and must be a position except in
    `is_position` and `is_word`.
    """

    def __init__(self, words: ValidWords) -> None:
        self.words = words
        self.rules = words.rules

    @abstractmethod
    def is_position(self, fragment: str) -> bool:
        """Return whether some valid word contains `fragment`."""

    @abstractmethod
    def is_word(self, fragment: str) -> bool:
        """Return whether `fragment` completes a valid word, which loses the round."""

    @abstractmethod
    def get_legal_moves(self, fragment: str) -> list[str]:
        """Return the legal moves from `fragment`, sorted."""

    @abstractmethod
    def get_outcome(self, fragment: str) -> Outcome:
        """Return the outcome of `fragment` for the player to move."""

    @abstractmethod
    def get_move_outcomes(self, fragment: str) -> dict[str, Outcome]:
        """Map each legal move from `fragment` to its outcome for the player who makes it."""

    @abstractmethod
    def get_plies(self, fragment: str) -> int | None:
        """Return the number of moves left after `fragment` with best play, or None if unknown."""

    @abstractmethod
    def get_best_moves(self, fragment: str) -> list[str]:
        """Return the optimal moves from `fragment`."""

    @abstractmethod
    def get_perfect_moves(self, fragment: str) -> list[str]:
        """Return the best moves from `fragment` that the level `perfect` chooses among."""

    @abstractmethod
    def find_best_line(self, fragment: str) -> list[str]:
        """Return the principal variation: the moves of best play from `fragment` to a word."""

    @abstractmethod
    def find_final_word(self, fragment: str) -> str:
        """Return the word that ends the best line from `fragment`."""

    @abstractmethod
    def iter_completions(self, fragment: str) -> Iterator[str]:
        """Yield the valid words that `fragment` can be extended to, in code point order."""

    def find_bans(self, positions: Sequence[str]) -> dict[str, list[str]]:
        """Map each of `positions` to the fewest words whose ban flips it. Empty without margins."""
        return {}

    def find_first_completion(self, fragment: str) -> str:
        """Return the first completion of `fragment`.

        If it is offensive, return the next inoffensive one with the same finisher, if there is one.
        """
        if self.is_word(fragment):
            return self.find_final_word(fragment)
        completions = self.iter_completions(fragment)
        first = next(completions)
        substitutes = (
            word
            for word in chain([first], completions)
            if word not in self.words.offensive_words and self.rules.has_same_finisher(word, first)
        )
        return next(substitutes, first)
