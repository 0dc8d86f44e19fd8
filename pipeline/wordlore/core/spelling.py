"""Convert between normalised words (eleve) and their spellings (élève).

Normalise user input with `Spelling.fold`, and display words with `get_display_spellings`.
"""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise

from wordlore.core.alphabet import SEPARATOR, Alphabet
from wordlore.core.protocols import QueryRunner

#: The explanation for each value of `rejects.reason`.
REJECTION_EXPLANATIONS = {
    "excluded": "it is banned",
    "capitalised": "it is a name or an abbreviation",
    "with an apostrophe": "it has an apostrophe",
    "with a hyphen": "it has a hyphen",
    "with a space": "it has a space",
    "with a digit": "it has a digit",
    "with a symbol": "it has a symbol",
    "not in the alphabet": "it has a letter that is not in the alphabet",
    "too long": "it is too long",
    "not a whole word": "the dictionary has it only as part of a word, or as a misspelling",
}


@dataclass(frozen=True)
class Spelling:
    """The alphabet, and the text that each other character folds to (É → e).

    A combining accent folds to the empty string.
    """

    alphabet: Alphabet
    folds: dict[str, str]

    @classmethod
    def load(cls, db: QueryRunner) -> Spelling:
        return cls(db.alphabet, dict(db.fetch_rows("normalise/folds:read")))

    def fold(self, text: str) -> str:
        """Return `text` as a word or fragment: folded, then encoded.

        Unknown characters are kept: see `find_invalid_characters`.
        """
        return self.alphabet.encode(self.fold_characters(text))

    def fold_characters(self, text: str) -> str:
        """Return `text` with case and accents folded, but not encoded."""
        return unicodedata.normalize("NFC", text.strip()).translate(self._translation_table)

    @cached_property
    def _translation_table(self) -> dict[int, str]:
        return {ord(symbol): text for symbol, text in self.folds.items() if len(symbol) == 1}

    def split_spelling(self, text: str) -> list[str]:
        """Return the letters of the spelling `text`. They keep their case and accents, unless
        folding changes the number of characters, as it does for œ.
        """
        letters = self.alphabet.split(self.fold_characters(text))
        characters = text.replace(SEPARATOR, "")
        if len(characters) != sum(map(len, letters)):
            return letters
        offsets = accumulate(map(len, letters), initial=0)
        return [characters[start:end] for start, end in pairwise(offsets)]

    def find_invalid_characters(self, folded: str) -> list[str]:
        """Return the sorted characters of `folded`, a result of `fold`, that are not letters."""
        return sorted(set(folded) - set(self.alphabet.codes))


def get_display_spellings(db: QueryRunner, words: Iterable[str]) -> list[str]:
    """Return the most frequent spelling of each of `words`. Non-words are returned unchanged."""
    words = list(words)
    spellings = dict(db.fetch_rows("normalise/words:spellings", words=words)) if words else {}
    return [spellings.get(word, word) for word in words]


def get_rejection_reason(db: QueryRunner, folded: str) -> str | None:
    """Return why `folded` was rejected, such as "it is banned", or None if it was not."""
    rows = db.fetch_rows("normalise/non_words:reason", word=folded)
    return REJECTION_EXPLANATIONS[rows[0][0]] if rows else None
