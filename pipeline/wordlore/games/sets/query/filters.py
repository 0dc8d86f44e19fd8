"""Parse and validate `--include` and `--without`."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from wordlore.core.errors import WordloreError
from wordlore.core.formatting import format_count, format_list
from wordlore.core.spelling import Spelling
from wordlore.games.sets.shape import Shape


class ShapeConflict(NamedTuple):
    """Why the included words do not fit a shape (the public `obstacle`), and how to fix that."""

    reason: str
    hint: str


@dataclass(frozen=True)
class SetFilter:
    #: Normalised words that every set must contain.
    included_words: list[str]
    #: Normalised letters that no set may contain, sorted.
    excluded_letters: str

    @classmethod
    def parse(
        cls, spelling: Spelling, include: Sequence[str], without: Sequence[str]
    ) -> "SetFilter":
        """Normalise the raw option values. Raise `WordloreError` if no set can satisfy them."""
        words = [_normalise_value(spelling, word, "--include") for word in _split_values(include)]
        excluded = {
            letter
            for value in _split_values(without)
            for letter in _normalise_value(spelling, value, "--without")
        }
        letter_counts = Counter("".join(words))
        if repeated := sorted(letter for letter, count in letter_counts.items() if count > 1):
            conflicting_words = [word for word in words if set(word) & set(repeated)]
            raise WordloreError(
                f"--include repeats {format_list(repeated)} (in {format_list(conflicting_words)}), "
                "but no letter may occur twice in a set. Choose another word."
            )
        if conflicts := sorted(excluded & set(letter_counts)):
            raise WordloreError(
                f"--without excludes {format_list(conflicts)}, which --include requires. "
                "Change one of the two options."
            )
        return cls(words, "".join(sorted(excluded)))

    def find_conflict(self, shape: Shape) -> ShapeConflict | None:
        """Return why `included_words` cannot be in a set of `shape`, or None if they can."""
        word_count, letter_count = len(self.included_words), len("".join(self.included_words))
        if shape.is_uniform and word_count > shape.max_words:
            return ShapeConflict(
                f"--include names {word_count} words, and a set has {shape.max_words}",
                f"Remove some, or add --words {word_count}.",
            )
        for word in self.included_words:
            reason = (
                f"'{word}' has {format_count(len(word), 'letter')}, "
                f"and the words of a set have {shape.min_length}"
            )
            if shape.is_uniform and len(word) != shape.min_length:
                return ShapeConflict(reason, f"Change --include, or add --length {len(word)}.")
            if len(word) < shape.min_length:
                return ShapeConflict(f"{reason} or more", "Change --include or --shape.")
        if letter_count > shape.letter_count:
            return ShapeConflict(
                f"--include has {letter_count} letters, and a set has {shape.letter_count}",
                "Remove a word.",
            )
        return None


def _split_values(values: Sequence[str]) -> list[str]:
    """Split each of `values` on commas and whitespace."""
    return [item for value in values for item in value.replace(",", " ").split()]


def _normalise_value(spelling: Spelling, value: str, option_name: str) -> str:
    """Return `value` with case and accents folded. Reject characters outside the alphabet."""
    folded = spelling.fold(value)
    if invalid := spelling.find_invalid_characters(folded):
        raise WordloreError(
            f"{option_name} {value} contains {format_list(map(repr, invalid))}, which the "
            f"word list does not use. Its alphabet is {spelling.alphabet.format()}."
        )
    return folded
