"""Fetch and format the definitions of words."""

from collections.abc import Iterable
from dataclasses import dataclass

from wordlore.core.protocols import QueryRunner
from wordlore.core.spelling import get_display_spellings


@dataclass(frozen=True)
class Definition:
    """A row of `definitions`."""

    word: str
    sense: int
    base: str
    part_of_speech: str | None
    definition: str
    source: str
    #: The spellings of the word and of its base form that the sense applies to. None if unknown.
    spelling: str | None = None
    base_spelling: str | None = None


def fetch_definitions(db: QueryRunner, words: Iterable[str]) -> dict[str, list[Definition]]:
    """Return the senses of each of `words` that has any. Empty if the dataset has no source."""
    senses_by_word: dict[str, list[Definition]] = {}
    if "defined_words" in db.get_settings("definitions"):
        for row in db.fetch_dicts("definitions/definitions:of_words", words=list(words)):
            senses_by_word.setdefault(row["word"], []).append(Definition(**row))
    return senses_by_word


def filter_by_spelling(
    senses: list[Definition], text: str, spellings: list[str]
) -> list[Definition]:
    """Return the `senses` that can apply to `text`, given the list's `spellings` of its word."""
    matches = [spelling for spelling in spellings if spelling.lower() == text.lower()]
    if not matches:
        return [s for s in senses if (s.spelling or "").lower() == text.lower()] or senses
    other_spellings = {*spellings} - ({text} if text in matches else {*matches})
    return [sense for sense in senses if sense.spelling not in other_spellings]


def format_definition(db: QueryRunner, sense: Definition, display_spelling: str) -> str:
    """Return `sense` as a line, such as "(noun, a form of guck) any thick, viscous matter".

    The line names the sense's spelling only if that differs from `display_spelling`.
    """
    spelling = sense.spelling if sense.spelling != db.alphabet.decode(display_spelling) else None
    form = None
    if sense.base != sense.word:
        form = f"a form of {sense.base_spelling or get_display_spellings(db, [sense.base])[0]}"
    labels = ", ".join(filter(None, [spelling, sense.part_of_speech, form]))
    return f"({labels}) {sense.definition}" if labels else sense.definition


def fetch_primary_definitions(db: QueryRunner, words: Iterable[str]) -> dict[str, str]:
    """Return the formatted first sense of each of `words` that has one."""
    senses_by_word = fetch_definitions(db, words)
    pairs = zip(senses_by_word.items(), get_display_spellings(db, senses_by_word), strict=True)
    return {word: format_definition(db, senses[0], spelling) for (word, senses), spelling in pairs}


def format_definition_lines(db: QueryRunner, words: Iterable[str]) -> list[str]:
    """Return a "spelling: definition" line for each of `words` that has a definition."""
    definitions = fetch_primary_definitions(db, words)
    pairs = zip(get_display_spellings(db, definitions), definitions.values(), strict=True)
    return [f"{spelling}: {text}" for spelling, text in pairs]
