"""The shape of a set: its total letter count and the allowed word lengths."""

import re
from dataclasses import dataclass, replace

from wordlore.core.errors import WordloreError
from wordlore.core.formatting import format_count
from wordlore.core.vocabulary import format_vocabulary_noun

MAX_ALPHABET_SIZE = 64


@dataclass(frozen=True)
class Shape:
    """`4x6` is 24 letters in words of length 6; `26:4` is 26 letters in words of length 4 to 26."""

    letter_count: int
    min_length: int
    max_length: int
    name: str = ""

    @classmethod
    def create_uniform(cls, word_count: int, length: int) -> "Shape":
        """Return the shape of `word_count` words of `length` letters each."""
        return cls(word_count * length, length, length, f"{word_count}x{length}")

    @classmethod
    def parse(cls, text: str) -> "Shape":
        """Parse a `--shape` value. Raise `WordloreError` if `text` is invalid."""
        match = re.fullmatch(r"(\d{1,2}) *([x×*:]) *(\d{1,2})", text.lower(), re.ASCII)
        first, second = (int(match[1]), int(match[3])) if match else (0, 0)
        if not match or not 1 <= min(first, second) <= max(first, second) <= MAX_ALPHABET_SIZE:
            raise WordloreError(
                f"Invalid --shape {text!r}. Expected WORDSxLENGTH, such as 4x6, or "
                f"LETTERS:MIN_LENGTH, such as 26:4, with numbers from 1 to {MAX_ALPHABET_SIZE}."
            )
        if match[2] != ":":
            return cls.create_uniform(first, second)
        if second > first:
            raise WordloreError(
                f"Invalid --shape {text}: the minimum word length, {second}, exceeds the total "
                f"letter count, {first}. The total comes first, as in {second}:{first}."
            )
        return cls(first, second, first, f"{first}:{second}")

    @property
    def is_uniform(self) -> bool:
        """Whether all words have the same length."""
        return self.min_length == self.max_length

    @property
    def max_words(self) -> int:
        return self.letter_count // self.min_length

    def subtract_letters(self, letter_count: int) -> "Shape":
        """Return the shape that remains after choosing words with `letter_count` letters in all."""
        return replace(self, letter_count=self.letter_count - letter_count)

    def describe(self, vocabulary: str) -> str:
        """Return e.g. '5 common words of 5 letters' or '26 letters in words of 4 or more'."""
        noun = format_vocabulary_noun(vocabulary)
        if self.is_uniform:
            length = format_count(self.min_length, "letter")
            return f"{format_count(self.max_words, noun)} of {length}"
        return f"{self.letter_count} letters in {noun}s of {self.min_length} or more"
