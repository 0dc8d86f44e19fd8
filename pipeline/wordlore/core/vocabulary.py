"""Vocabularies. A tier is a word's frequency band; a vocabulary is the words up to a tier.

In SQL, `internal.in_vocabulary(tier, 'familiar')` tests a word.
"""

from __future__ import annotations

from typing import Literal, get_args

from wordlore.core.errors import UsageError, WordloreError
from wordlore.core.formatting import format_list
from wordlore.core.protocols import QueryRunner

Vocabulary = Literal["common", "familiar", "all"]


def format_vocabulary_noun(vocabulary: str) -> str:
    """Return the noun for a word of `vocabulary`, such as 'common word', or 'word' for `all`."""
    return "word" if vocabulary == "all" else f"{vocabulary} word"


def list_vocabularies(db: QueryRunner) -> list[Vocabulary]:
    """Return the dataset's vocabularies, smallest first. A list without tiers has only `all`."""
    has_tiers = "common_words" in db.get_settings("normalise")
    return ["common", "familiar", "all"] if has_tiers else ["all"]


def require_vocabulary(db: QueryRunner, vocabulary: Vocabulary) -> None:
    """Raise WordloreError unless the dataset has `vocabulary`."""
    available = list_vocabularies(db)
    if vocabulary not in get_args(Vocabulary):
        raise UsageError(f"The vocabulary must be common, familiar or all, not {vocabulary!r}.")
    if vocabulary not in available:
        raise WordloreError(
            f"This list does not say how common its words are, so it has no '{vocabulary}' "
            f"vocabulary, only {format_list(available)}. Run `wordlore build --frequencies FILE`, "
            "where FILE may be default for English."
        )
