"""The rules of Jotto: scores, clues, and the letters that clues determine."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

#: The computer's difficulty levels, easiest first.
Level = Literal["easy", "medium", "hard", "expert"]
#: A letter and its occurrence index within a word: glass has the tiles ("s", 0) and ("s", 1).
Tile = tuple[str, int]


class Clue(NamedTuple):
    """A guess that did not win, and its score."""

    guess: str
    score: int


def compute_score(guess: str, target: str) -> int:
    """Return the size of the multiset intersection of the letters of `guess` and `target`."""
    return (Counter(guess) & Counter(target)).total()


def split_into_tiles(word: str) -> list[Tile]:
    """Return the tiles of `word`. The score of two words is the number of tiles that they share."""
    return [(letter, word.count(letter, 0, index)) for index, letter in enumerate(word)]


def find_required_letters(candidates: Sequence[str]) -> list[str]:
    """Return the letters that all `candidates` contain, with multiplicity, sorted."""
    shared_tiles = set(split_into_tiles(candidates[0])) if candidates else set()
    for word in candidates:
        if not shared_tiles:
            break
        shared_tiles.intersection_update(split_into_tiles(word))
    return sorted(letter for letter, _ in shared_tiles)


def find_excluded_letters(candidates: Sequence[str], alphabet: Iterable[str]) -> list[str]:
    """Return the letters of `alphabet` that are in no candidate, or [] without `candidates`."""
    return sorted(set(alphabet) - set("".join(candidates))) if candidates else []
