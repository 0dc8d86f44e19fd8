"""The input of a search: words merged into anagram classes, each a bit mask of its letters."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from operator import or_
from typing import TYPE_CHECKING, NamedTuple

from wordlore.core.formatting import format_count
from wordlore.games.sets.shape import Shape

if TYPE_CHECKING:
    from wordlore.dataset.database import Database


class SetCounts(NamedTuple):
    letter_sets: int
    word_sets: int


@dataclass(frozen=True)
class Problem:
    """A set-packing problem: choose disjoint `masks` with `shape.letter_count` bits in total.

    Classes are sorted most common first. A class's id is its index plus 1; id 0 means "no word".
    """

    shape: Shape
    #: The letters of each class. The lowest bit is the rarest letter.
    masks: Sequence[int]
    #: The number of words in each class.
    anagram_counts: Sequence[int]
    #: The dense frequency rank of each class, from 0. Classes tie if the list does not rank them.
    rarities: Sequence[int]

    @cached_property
    def letter_mask(self) -> int:
        """The union of `masks`."""
        return reduce(or_, self.masks, 0)

    @property
    def skip_count(self) -> int:
        """The number of letters of `letter_mask` that a set leaves unused."""
        return self.letter_mask.bit_count() - self.shape.letter_count

    @property
    def is_feasible(self) -> bool:
        """Whether the letter counts allow a set. A feasible problem may still have none."""
        return self.skip_count >= 0 and self.shape.max_words > 0

    @property
    def max_words(self) -> int:
        return max(1, min(self.shape.max_words, self.letter_mask.bit_count()))

    def take_prefix(self, class_count: int) -> Problem:
        """Return this problem restricted to its `class_count` most common classes."""
        prefix = slice(class_count)
        return Problem(
            self.shape, self.masks[prefix], self.anagram_counts[prefix], self.rarities[prefix]
        )

    def extend_to_ties(self, class_count: int) -> int:
        """Return the shortest prefix length from `class_count` whose sets rank before all others.

        A set with one rare word ranks before a set with two, so a prefix must not split classes
        of equal rarity. Sets of rarity 0 are ordered by id alone, so those classes may be split.
        """
        if class_count >= len(self.masks):
            return len(self.masks)
        rarity = self.rarities[class_count - 1]
        return bisect_right(self.rarities, rarity) if rarity else class_count


def load_problem(db: Database, shape: Shape, vocabulary: str, letters: str) -> Problem:
    """Return the problem for the words of `vocabulary` that fit `shape` and use only `letters`.

    Also replace the temporary tables `eligible_words` and `eligible_classes`.
    """
    db.run("normalise/is_isogram", {"letters": letters})
    db.run(
        "sets/eligible_words",
        min_length=shape.min_length,
        max_length=min(shape.max_length, shape.letter_count),
        vocabulary=vocabulary,
    )
    return load_classes(db, shape)


def load_classes(db: Database, shape: Shape) -> Problem:
    """Return the problem for the table `eligible_words`, and replace `eligible_classes`."""
    db.run("sets/eligible_classes")
    columns = db.fetch_rows("sets/eligible_classes:select_arrays")[0]
    return Problem(shape, *(column or [] for column in columns))


def explain_infeasibility(
    problem: Problem, available_count: int, *, is_remainder: bool = False
) -> str | None:
    """Return why `available_count` letters allow no set, or None if only a search can tell.

    `is_remainder` means that `--include` or `--without` has already removed some letters.
    The result is the public `obstacle` value.
    """
    shape = problem.shape
    demand = f"that takes {shape.letter_count} {'more' if is_remainder else 'different'} letters"
    if shape.letter_count > available_count:
        if is_remainder:
            return f"{demand}, and only {available_count} are left"
        return f"{demand}, and the alphabet has {available_count}"
    if shape.letter_count < shape.min_length:
        return f"{demand}, which is too few for a word"
    if not problem.masks:
        length = format_count(shape.min_length, "letter") + ("" if shape.is_uniform else " or more")
        return f"no word has {length}, all different{' among those left' if is_remainder else ''}"
    if not problem.is_feasible:
        used_count = problem.letter_mask.bit_count()
        return f"{demand}, and the words that could serve have only {used_count} between them"
    return None


def build_letter_bitsets(problem: Problem) -> dict[int, int]:
    """Return a map from each letter's bit to a bitset of the classes that contain the letter.

    This transposes the masks, by formatting them as binary strings and slicing out each column.
    """
    width = problem.letter_mask.bit_length()
    digits = "".join([f"{mask:0{width}b}" for mask in reversed(problem.masks)])
    return {1 << bit: int(digits[width - 1 - bit :: width], 2) for bit in range(width)}
