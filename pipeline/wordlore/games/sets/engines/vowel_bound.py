"""A pruning bound used by both engines: every remaining word needs at least one free vowel.

"Vowels" are computed for any language, as a few letters that occur in almost every class. Each
vowelless class that still fits counts as one extra vowel, so the bound never prunes a valid set.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from wordlore.games.sets.problem import Problem, build_letter_bitsets

MAX_VOWELLESS_CLASSES = 8
#: A vowel count larger than any alphabet, which marks a letter total that words cannot form.
UNREACHABLE = 100


@dataclass(frozen=True)
class VowelBound:
    vowel_mask: int
    vowelless_masks: list[int]
    #: Indexed by the number of letters needed: the minimum number of vowels that they include.
    min_vowels: list[int]

    @classmethod
    def from_problem(cls, problem: Problem) -> "VowelBound":
        """Choose vowels by greedy set cover, until at most `MAX_VOWELLESS_CLASSES` remain."""
        with_letter = build_letter_bitsets(problem)
        uncovered, vowel_mask = (1 << len(problem.masks)) - 1, 0
        while uncovered.bit_count() > MAX_VOWELLESS_CLASSES:
            letter = max(with_letter, key=lambda bit: (with_letter[bit] & uncovered).bit_count())
            vowel_mask, uncovered = vowel_mask | letter, uncovered & ~with_letter[letter]
        pairs = {(mask.bit_count(), (mask & vowel_mask).bit_count()) for mask in problem.masks}
        min_vowels_by_length = dict(sorted(pairs, reverse=True))  # The last, smallest count wins.
        return cls(
            vowel_mask,
            [mask for mask in problem.masks if not mask & vowel_mask],
            compute_min_vowels(problem.shape.letter_count, min_vowels_by_length),
        )


def compute_min_vowels(letter_count: int, min_vowels_by_length: Mapping[int, int]) -> list[int]:
    """Return the minimum vowel count of words with n letters in total, for n up to `letter_count`.

    `min_vowels_by_length` maps each word length to the minimum vowel count of one such word.
    """
    min_vowels = [0] + [UNREACHABLE] * letter_count
    for length, word_vowels in min_vowels_by_length.items():
        cost = max(word_vowels, 1)
        for total in range(length, letter_count + 1):
            min_vowels[total] = min(min_vowels[total], min_vowels[total - length] + cost)
    return min_vowels
