"""Queries on base forms and fair words, for other stages and commands."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from wordlore.core.errors import WordloreError
from wordlore.core.protocols import QueryRunner
from wordlore.core.vocabulary import Vocabulary, list_vocabularies, require_vocabulary

#: The explanation for each reason why a word is not fair.
UNFAIR_EXPLANATIONS = {
    "offensive": "it is marked offensive",
    "never secret": "a --never-secret file has it",
    "form": "it is an inflected form",
    "name": "it is classified as a name",
    "numeral": "it is a Roman numeral",
    "variant": "it is a variant spelling",
    "obscure": "it is archaic or obscure",
    "informal": "it is a contraction or slang",
    "foreign": "it is a word of another language",
    "fragment": "it is an abbreviation or only part of a word",
    "sensitive": "its subject is unsuitable for a puzzle",
}


@dataclass(frozen=True)
class Fairness:
    #: The word's base forms, including the word itself if it is one.
    bases: list[str] = field(default_factory=list)
    is_fair: bool = False
    #: For a word that is not fair: a key of `UNFAIR_EXPLANATIONS`.
    why_not_fair: str | None = None


def get_fairness(db: QueryRunner, word: str) -> Fairness:
    """Return the fairness of `word`; empty if it is not a word or the fair stage is not built."""
    if not (
        db.is_stage_built("fair") and (rows := db.fetch_rows("fair/fair_words:fairness", word=word))
    ):
        return Fairness()
    [(reason, bases)] = rows
    return Fairness(bases, reason is None, reason)


def find_remaining_forms(db: QueryRunner, banned: Iterable[str]) -> dict[str, list[str]]:
    """Return the forms still in the list for each `banned` word that has any."""
    if not db.is_stage_built("fair"):
        return {}
    return dict(db.fetch_rows("fair/forms:by_base", bases="\n".join(banned)))


def get_never_secret_words(db: QueryRunner) -> set[str]:
    """Return the normalised words of the --never-secret files."""
    return (
        {word for (word,) in db.fetch_rows("fair/never_secret:read")}
        if db.is_stage_built("fair")
        else set()
    )


def find_smallest_fair_vocabulary(db: QueryRunner, length: int | None) -> Vocabulary:
    """Return the smallest vocabulary with a fair word of `length` letters (any length if None)."""
    tier = db.fetch_value("fair/fair_words:min_tier", length=length)
    return tier if tier in list_vocabularies(db) else "all"


def list_words(
    db: QueryRunner,
    *,
    is_fair: bool = False,
    length: int | None = None,
    vocabulary: Vocabulary | None = None,
    is_spelled: bool = False,
) -> list[str]:
    """Return the sorted words of `vocabulary` with `length` letters; only fair ones if `is_fair`.

    The default vocabulary is `all` or, if `is_fair`, the smallest with a fair word. With
    `is_spelled`, return the list's spellings instead of the normalised words.
    """
    if is_fair and not db.is_stage_built("fair"):
        raise WordloreError("The dataset has no fair words yet. Run `wordlore build` to add them.")
    vocabulary = vocabulary or (find_smallest_fair_vocabulary(db, length) if is_fair else "all")
    require_vocabulary(db, vocabulary)
    query = "fair/word_list:fair" if is_fair else "fair/word_list"
    rows = db.fetch_rows(query, length=length, vocabulary=vocabulary, is_spelled=is_spelled)
    return sorted(word for (word,) in rows)
