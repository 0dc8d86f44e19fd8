"""The valid words of a game: those that its rule set selects, with word overrides applied."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from wordlore.dataset.database import Database
from wordlore.games.ghost.rules import RuleSet

ALL_WORDS_TABLE = "wordlore.words"


class Word(NamedTuple):
    """A word, ordered by preference: of several words, the minimum is the one to display."""

    #: `words.preference`, or 0 for an allowed word that is not in the list: the user asked for it.
    preference: int
    text: str
    is_offensive: bool


@dataclass(frozen=True)
class WordOverrides:
    """The words that `--ban` removes from a game and `--allow` adds to it."""

    banned: frozenset[str] = frozenset()
    allowed: frozenset[str] = frozenset()

    @property
    def words(self) -> frozenset[str]:
        return self.banned | self.allowed


@dataclass(frozen=True)
class ValidWords:
    """Queries over the words that end a round under `rules` and `overrides`."""

    db: Database
    rules: RuleSet
    overrides: WordOverrides = WordOverrides()
    #: The table to select words from: the whole list, or its `--top` subset.
    source_table: str = ALL_WORDS_TABLE

    @cached_property
    def alphabet(self) -> str:
        return self.db.alphabet.codes

    @cached_property
    def offensive_words(self) -> frozenset[str]:
        return frozenset(word for (word,) in self.db.fetch_rows("ghost/words:offensive"))

    @cached_property
    def sorted_words(self) -> list[str]:
        """All valid words, in code point order."""
        return sorted(self.list_by_preference())

    def list_by_preference(self) -> list[str]:
        """Return all valid words, the most preferred first. Allowed words precede the others."""
        rows = self.db.fetch_rows(
            "ghost/words:valid", source_table=self.source_table, **self.rules.word_filter
        )
        allowed = [word.text for word in sorted(self.filter_valid(self.overrides.allowed).values())]
        overridden = self.overrides.words
        return allowed + [word for (word,) in rows if word not in overridden]

    def fetch_listed(self, texts: Collection[str]) -> dict[Word, bool]:
        """Map each of `texts` that is in the word list to whether it is in the vocabulary."""
        if not texts:
            return {}
        rows = self.db.fetch_rows(
            "ghost/words:by_text",
            texts="\n".join(texts),
            vocabulary=self.rules.vocabulary,
            source_table=self.source_table,
        )
        return {Word(*fields): is_in_vocabulary for *fields, is_in_vocabulary in rows}

    def filter_valid(self, texts: Iterable[str]) -> dict[str, Word]:
        """Return the valid words among `texts`, keyed by text."""
        eligible = {text for text in texts if len(text) >= self.rules.min_length}
        eligible -= self.overrides.banned
        allowed = eligible & self.overrides.allowed
        return {text: Word(0, text, False) for text in allowed} | {
            word.text: word
            for word, is_in_vocabulary in self.fetch_listed(eligible).items()
            if is_in_vocabulary or word.text in allowed
        }
