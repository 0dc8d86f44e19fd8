"""Maximum coverage: find the N classes that contain the most distinct letters between them.

A local search finds a good cover. A branch-and-bound search then looks for a cover with one more
letter until it proves that there is none, and finally lists the most common of the best covers.
Each phase stops after a fixed amount of counted work, so the result is deterministic.

A collection of classes is a bitset in one Python integer, so the search needs neither NumPy nor
Numba. Classes are sorted most common first. Comparing two covers as integers therefore compares
their rarest classes, then their next rarest, and so on.

A word's *waste* is its length minus the number of letters that it adds to a cover.
"""

import random
from bisect import insort
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache, reduce
from itertools import chain
from operator import and_, or_

from wordlore.games.sets.bitsets import choose_random_bit, iterate_bits, list_bit_indices
from wordlore.games.sets.engines.vowel_bound import VowelBound
from wordlore.games.sets.problem import Problem, build_letter_bitsets

#: The step limits for proving a cover optimal, and for listing covers. A million steps take about
#: one second.
MAX_PROOF_STEPS, MAX_LISTING_STEPS = 2_000_000, 1_000_000
_MAX_LOCAL_MOVES, _LOCAL_MOVES_PER_CLASS = 2_000, 4
#: An operation on a bitset of this many classes takes twice as long as on an empty one.
_CLASSES_PER_STEP = 6_000


@dataclass(frozen=True)
class BestCovers:
    letter_count: int
    #: Each cover is a list of class ids.
    covers: list[list[int]]
    #: Whether no cover of the problem's classes has more letters.
    is_optimal: bool


class _StepLimitError(Exception):
    """A phase of the search has used all of its steps."""


def find_best_covers(
    problem: Problem, known_covers: Iterable[list[int]], upper_bound: int, max_covers: int
) -> BestCovers:
    """Return up to `max_covers` of the covers with the most letters, none worse than those known.

    `problem.masks` must not be empty, and a mask may have fewer letters than the word length. If
    there are fewer classes than the shape has words, the only cover consists of all of them.
    The caller guarantees that no cover has more than `upper_bound` letters, and that
    `known_covers` are the most common of their letter count, if there are `max_covers` of them.
    """
    search = _CoverSearch(problem, max_covers)
    for class_ids in known_covers:
        if len(class_ids) == search.word_count:
            search.add_cover(sum(1 << class_id - 1 for class_id in class_ids))
    complete_letter_count = search.letter_count if len(search.covers) == max_covers else 0
    upper_bound = min(upper_bound, problem.letter_mask.bit_count())
    search.search_locally(upper_bound)
    is_optimal = search.maximise_letters(upper_bound)
    if search.letter_count > complete_letter_count:
        search.list_most_common()
    covers = [[index + 1 for index in list_bit_indices(cover)] for cover in search.covers]
    return BestCovers(search.letter_count, covers, is_optimal)


class _CoverSearch:
    """The best covers found so far, and the searches that improve them."""

    def __init__(self, problem: Problem, max_covers: int) -> None:
        self.word_count = min(problem.shape.max_words, len(problem.masks))
        #: The most common covers that have `letter_count` letters, in ascending order.
        self.covers: list[int] = []
        self.letter_count = 0
        self._masks, self._max_covers = problem.masks, max_covers
        self._length, self._all_letters = problem.shape.max_length, problem.letter_mask
        self._all_classes = (1 << len(problem.masks)) - 1
        self._with_letter = build_letter_bitsets(problem)
        without = {letter: self._all_classes ^ bits for letter, bits in self._with_letter.items()}
        self._get_exclusions = lru_cache(1 << 14)(
            lambda letters: [without[letter] for letter in iterate_bits(letters)]
        )
        self._vowels = VowelBound.from_problem(problem).vowel_mask
        self._vowelless = reduce(and_, self._get_exclusions(self._vowels), self._all_classes)
        self._step_cost = 1 + len(problem.masks) / _CLASSES_PER_STEP
        self._remaining_steps = 0.0
        #: The branch-and-bound search skips the covers that are not less than this.
        self._cutoff = self._all_classes + 1

    def add_cover(self, cover: int) -> None:
        """Record `cover`, unless it has too few letters or is too rare to be listed."""
        letter_count = self._get_letters(list_bit_indices(cover)).bit_count()
        if letter_count > self.letter_count:
            self.letter_count, self.covers = letter_count, []
        if letter_count == self.letter_count and cover not in self.covers:
            insort(self.covers, cover)
            del self.covers[self._max_covers :]

    def search_locally(self, upper_bound: int) -> None:
        """Repeatedly replace a random word of a cover by one of the best other words."""
        rng, indices = random.Random(0), list(range(self.word_count))
        self.add_cover((1 << self.word_count) - 1)
        if self.word_count == len(self._masks):
            return
        move_count = min(_MAX_LOCAL_MOVES, _LOCAL_MOVES_PER_CLASS * len(self._masks))
        for _ in range(int(move_count / self._step_cost)):
            if self.letter_count >= upper_bound:
                return
            available = self._all_classes ^ sum(1 << index for index in indices)
            del indices[int(rng.random() * len(indices))]
            free = self._all_letters ^ self._get_letters(indices)
            best_classes = next(filter(None, self._group_by_waste(available, free)))
            indices.append(choose_random_bit(best_classes, rng))
            if self._get_letters(indices).bit_count() >= self.letter_count:
                self.add_cover(sum(1 << index for index in indices))

    def maximise_letters(self, upper_bound: int) -> bool:
        """Raise `letter_count` as far as possible. Return whether it is proved to be optimal."""
        if self.letter_count >= upper_bound:
            return True
        self._remaining_steps, available = MAX_PROOF_STEPS, self._find_maximal_classes()
        if available.bit_count() < self.word_count:
            available = self._all_classes
        try:
            while self.letter_count < upper_bound:
                covers = self._generate_covers(available, self.letter_count + 1)
                if not (cover := next(covers, None)):
                    break
                self.add_cover(cover)
        except _StepLimitError:
            return False
        return True

    def list_most_common(self) -> None:
        """Fill `covers` with the most common covers, as far as the step limit allows."""
        self._remaining_steps = MAX_LISTING_STEPS
        covers = self._generate_covers(self._all_classes, self.letter_count)
        with suppress(_StepLimitError):
            for cover in chain(self.covers[:1], covers):
                self.add_cover(cover)
                if len(self.covers) == self._max_covers:
                    self._cutoff = self.covers[-1]

    def _find_maximal_classes(self) -> int:
        """Return the classes that are not a subset of another. Some best cover has only those."""
        maximal = self._all_classes
        for index, mask in enumerate(self._masks):
            if mask.bit_count() < self._length:
                supersets = reduce(and_, (self._with_letter[bit] for bit in iterate_bits(mask)))
                if supersets != 1 << index:
                    maximal ^= 1 << index
        return maximal

    def _get_letters(self, indices: list[int]) -> int:
        return reduce(or_, (self._masks[index] for index in indices), 0)

    def _group_by_waste(self, available: int, free: int) -> list[int]:
        """Return a list whose item n has the `available` classes that waste at most n letters."""
        by_waste = [0] * self._length + [available]
        for letter in iterate_bits(free):
            for waste in range(self._length):
                by_waste[waste] |= by_waste[waste + 1] & self._with_letter[letter]
        return by_waste

    def _generate_covers(self, available: int, letter_count: int) -> Iterator[int]:
        """Yield each cover of `available` classes with at least `letter_count` letters."""
        max_waste = self.word_count * self._length - letter_count
        if max_waste >= 0:
            by_waste = self._group_by_waste(available, self._all_letters)[: max_waste + 1]
            yield from self._extend_cover(
                0, self.word_count, self._all_letters, max_waste, by_waste
            )

    def _extend_cover(
        self, cover: int, word_count: int, free: int, max_waste: int, by_waste: list[int]
    ) -> Iterator[int]:
        """Yield `cover` with `word_count` more classes that waste at most `max_waste` in total.

        `free` is the letters that are neither covered nor skipped. `by_waste` groups the classes
        that may be chosen, up to `max_waste`.
        """
        available = by_waste[-1] & (1 << self._cutoff.bit_length()) - 1
        if word_count == 1:
            for bit in iterate_bits(available):
                self._count_steps(self.word_count)
                if cover | bit >= self._cutoff:
                    return
                yield cover | bit
            return
        masks, vowels, later_count = self._masks, self._vowels, word_count - 1
        # Each later word adds a vowel, wastes one, or is one of the few vowelless classes.
        min_vowels = later_count - (available & self._vowelless).bit_count()
        for letter, classes in self._list_branches(available, free, word_count, max_waste):
            for bit in iterate_bits(classes & available):
                if cover | bit >= self._cutoff:
                    break
                available ^= bit
                added = masks[bit.bit_length() - 1] & free
                later_waste = max_waste - self._length + added.bit_count()
                if ((free ^ added) & vowels).bit_count() + later_waste < min_vowels:
                    self._count_steps(1)
                    continue
                later = by_waste[: later_waste + 1]
                self._count_steps(2 + len(later))
                for without_letter in self._get_exclusions(added):
                    lower = 0
                    for waste, bitset in enumerate(later):
                        later[waste], lower = bitset & without_letter | lower, bitset
                # Some later word wastes no more than the average.
                if later[min(later_waste // later_count, self._length)] & available:
                    later = [bitset & available for bitset in later]
                    yield from self._extend_cover(
                        cover | bit, later_count, free ^ added, later_waste, later
                    )
            available &= ~classes
            free ^= letter

    def _list_branches(
        self, available: int, free: int, word_count: int, max_waste: int
    ) -> list[tuple[int, int]]:
        """Return pairs of a letter and the classes that contain it. A cover uses one of them.

        If a cover may skip n free letters, it contains one of the n + 1 that are now rarest.
        """
        needed = word_count * self._length - max_waste
        if needed <= 0:
            return [(0, available)]
        self._count_steps(2 + free.bit_count() / 2)
        branches = [
            (letter, classes & available)
            for letter, classes in self._with_letter.items()
            if letter & free
        ]
        branches.sort(key=lambda branch: branch[1].bit_count())
        return branches[: max(0, len(branches) - needed + 1)]

    def _count_steps(self, step_count: float) -> None:
        self._remaining_steps -= step_count * self._step_cost
        if self._remaining_steps < 0:
            raise _StepLimitError
