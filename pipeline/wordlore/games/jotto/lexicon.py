"""The words of one length, indexed for vectorised scoring."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from wordlore.games.jotto.rules import Tile, split_into_tiles

if TYPE_CHECKING:
    from wordlore.core.vocabulary import Vocabulary
    from wordlore.dataset.database import Database

Array = NDArray[Any]


class Lexicon:
    """Words and their anagram classes. A word's ID is its index in `words.preference` order.

    No score distinguishes the words of an anagram class. Classes are numbered in the order of their
    first words, so ties between words or classes are broken in favour of the lower ID.
    """

    def __init__(self, length: int, rows: Sequence[tuple[str, str | None, bool]]) -> None:
        """`rows` holds (word, tier, is_offensive) for each word of `length` letters."""
        self.length = length
        self.words = [word for word, _, _ in rows]
        self.is_offensive = np.array([is_offensive for _, _, is_offensive in rows], dtype=bool)
        self._tiers = np.array([tier or "" for _, tier, _ in rows], dtype=str)

        ids_by_letters: dict[str, int] = {}
        class_ids = [
            ids_by_letters.setdefault("".join(sorted(word)), len(ids_by_letters))
            for word in self.words
        ]
        class_count = len(ids_by_letters)
        #: The class ID of each word.
        self.class_ids = np.array(class_ids, dtype=np.int32)
        #: The sorted letters of each class.
        self.class_letters = list(ids_by_letters)
        #: The ID of the first word of each class.
        self.class_representatives = np.unique(self.class_ids, return_index=True)[1]

        self._tile_ids: dict[Tile, int] = {}
        tile_ids = [
            self._tile_ids.setdefault(tile, len(self._tile_ids))
            for letters in self.class_letters
            for tile in split_into_tiles(letters)
        ]
        #: A row of tile IDs for each class.
        self.class_tiles = np.array(tile_ids, dtype=np.int32).reshape(class_count, length)
        #: The incidence matrix: element [tile, class] is 1 if the class contains the tile.
        self.tile_class_matrix = np.zeros((len(self._tile_ids), class_count), dtype=np.uint8)
        self.tile_class_matrix[self.class_tiles, np.arange(class_count)[:, None]] = 1

    @classmethod
    def load(cls, db: Database, length: int) -> Lexicon:
        return cls(length, db.fetch_rows("jotto/lexicon", length=length))

    @cached_property
    def word_ids(self) -> dict[str, int]:
        return {word: word_id for word_id, word in enumerate(self.words)}

    def get_words(self, word_ids: Iterable[int]) -> list[str]:
        return [self.words[word_id] for word_id in word_ids]

    def select_vocabulary(self, name: Vocabulary) -> Array:
        """Return the IDs of the words in the vocabulary `name`."""
        if name == "all":
            return np.arange(len(self.words))
        return np.flatnonzero((self._tiers == "common") | (self._tiers == name))

    def find_smallest_vocabulary(self) -> Vocabulary:
        """Return the smallest vocabulary that has a word of this length."""
        names: tuple[Vocabulary, ...] = ("common", "familiar")
        return next((name for name in names if len(self.select_vocabulary(name))), "all")

    def filter_offensive(self, word_ids: Array) -> Array:
        """Return the inoffensive `word_ids`, or all of them if every one is offensive."""
        inoffensive: Array = word_ids[~self.is_offensive[word_ids]]
        return inoffensive if len(inoffensive) else word_ids

    def count_by_class(self, word_ids: Array) -> Array:
        """Return the number of `word_ids` in each class."""
        return np.bincount(self.class_ids[word_ids], minlength=len(self.class_letters))

    def count_class_pairs(self, targets: Array) -> int:
        """Return (classes of `targets`) × (all classes), which measures the cost of a search."""
        return int(np.count_nonzero(self.count_by_class(targets))) * len(self.class_letters)

    def score_guess(self, guess: str) -> Array:
        """Return the score of `guess` against every word. `guess` need not be in the lexicon."""
        tile_ids = [
            self._tile_ids[tile] for tile in split_into_tiles(guess) if tile in self._tile_ids
        ]
        scores: Array = self.tile_class_matrix[tile_ids].sum(axis=0, dtype=np.uint8)[self.class_ids]
        return scores
