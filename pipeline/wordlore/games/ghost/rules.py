"""The rules of Ghost that do not depend on a word list: move generation and turn order.

A valid word is a word in the vocabulary with at least the minimum length; completing one loses the
round. A position is a fragment of a valid word. A ply is one move, which adds one letter.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, get_args

from wordlore.core.errors import WordloreError
from wordlore.core.vocabulary import Vocabulary, format_vocabulary_noun

Variant = Literal["classic", "super", "superduper", "spook", "xghost"]
#: `open` occurs only with three or more players, and `unknown` only if a search reached its limit.
Outcome = Literal["win", "loss", "open", "unknown"]
Level = Literal["random", "lookahead", "first-word", "perfect"]

VARIANTS: tuple[Variant, ...] = get_args(Variant)
#: Variants with too many positions to store. They are searched on demand, for two players only.
SEARCHED_VARIANTS: tuple[Variant, ...] = ("spook", "xghost")
LEVELS: tuple[Level, ...] = get_args(Level)
#: Maps one player's outcome to the opponent's, in a two-player game.
OPPOSITE_OUTCOME: dict[Outcome, Outcome] = {"win": "loss", "loss": "win", "unknown": "unknown"}
#: A player receives one letter of this word per lost round, and is eliminated with the last.
PENALTY_WORD = "GHOST"
#: Inclusive. The maximum is 8 because the solver stores a set of seats as a one-byte mask.
PLAYER_COUNT_RANGE = (2, 8)
#: Inclusive range of `min_length`.
MIN_LENGTH_RANGE = (1, 1000)


@dataclass(frozen=True)
class SessionOptions:
    """A rule set and word overrides as the user entered them. `Session.create` validates them."""

    variant: Variant = "classic"
    #: None selects the dataset's first minimum length.
    min_length: int | None = None
    vocabulary: Vocabulary = "all"
    players: int = 2
    #: A string or several strings, each a comma-separated list of words.
    ban: Iterable[str] | None = None
    allow: Iterable[str] | None = None
    #: If set, only this many of the most frequent words are valid.
    top: int | None = None


@dataclass(frozen=True)
class RuleSet:
    variant: Variant
    min_length: int
    vocabulary: Vocabulary
    players: int

    def __post_init__(self) -> None:
        if self.variant in SEARCHED_VARIANTS and self.players != 2:
            raise WordloreError(
                f"--variant {self.variant} supports two players only, not {self.players}. "
                "Use --players 2 or another --variant."
            )

    @property
    def word_filter(self) -> dict[str, object]:
        """The SQL parameters that select the valid words."""
        return {"min_length": self.min_length, "vocabulary": self.vocabulary}

    @property
    def word_filter_description(self) -> str:
        """The valid words in prose, such as "the common words of 4 or more letters"."""
        return (
            f"the {format_vocabulary_noun(self.vocabulary)}s of {self.min_length} or more letters"
        )

    @property
    def has_margins(self) -> bool:
        return self.variant == "classic" and self.players == 2

    def canonicalise(self, letters: str) -> str:
        """Return `letters` as a fragment: sorted in Spook, whose pool is unordered, else as is."""
        return "".join(sorted(letters)) if self.variant == "spook" else letters

    def generate_moves(self, fragment: str, letters: str) -> list[str]:
        """Return, sorted, every result of adding one of `letters` to `fragment`.

        The moves are pseudo-legal: they are not checked against the word list.
        """
        end = len(fragment)
        stems = [fragment, fragment[::-1]] if self.variant == "superduper" else [fragment]
        indexes = {"classic": [end], "spook": [end], "xghost": range(end + 1)}.get(
            self.variant, [0, end]
        )
        moves = (
            stem[:index] + letter + stem[index:]
            for stem in stems
            for index in indexes
            for letter in letters
        )
        return sorted(set(map(self.canonicalise, moves)))

    def is_fragment_of(self, fragment: str, word: str) -> bool:
        """Return whether `word` contains `fragment` in the way that the variant requires."""
        if self.variant in SEARCHED_VARIANTS:
            return is_subsequence(fragment, self.canonicalise(word))
        return word.startswith(fragment) if self.variant == "classic" else fragment in word

    def list_fragments(self, word: str) -> set[str]:
        """Return the fragments that can be extended to `word`. Not for the searched variants."""
        starts = [0] if self.variant == "classic" else range(len(word))
        fragments = {word[start:end] for start in starts for end in range(start, len(word) + 1)}
        if self.variant == "superduper":
            fragments |= {fragment[::-1] for fragment in fragments}
        return fragments

    def get_finisher(self, fragment: str, word: str) -> int:
        """Return who completes `word` from `fragment`, as a seat offset from the player to move."""
        return (len(word) - len(fragment) - 1) % self.players

    def has_same_finisher(self, word: str, other_word: str) -> bool:
        """Return whether the same player would complete `word` and `other_word`."""
        return (len(word) - len(other_word)) % self.players == 0

    def get_seat_bit(self, ply: int) -> int:
        """Return the bit of the seat that moves at zero-based `ply`. Bit 0 is the opening seat."""
        return 1 << ply % self.players

    def get_outcome(self, ply: int, loser_mask: int) -> Outcome:
        """Return the outcome for the seat that moves at `ply`, given the seats that may lose."""
        seat_bit = self.get_seat_bit(ply)
        return "loss" if loser_mask == seat_bit else "open" if loser_mask & seat_bit else "win"

    def __str__(self) -> str:
        name = self.variant.capitalize() + ("" if self.variant in SEARCHED_VARIANTS else " Ghost")
        return f"{name} for {self.players}, with {self.word_filter_description}"


def get_added_letter(fragment: str, next_fragment: str) -> str:
    """Return the letter that the move from `fragment` to `next_fragment` adds."""
    (letter,) = Counter(next_fragment) - Counter(fragment)
    return letter


def is_subsequence(fragment: str, text: str) -> bool:
    """Return whether `text` contains the letters of `fragment` in order, with or without gaps."""
    remaining_letters = iter(text)
    return all(letter in remaining_letters for letter in fragment)
