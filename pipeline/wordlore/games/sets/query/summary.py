"""The stage's headlines in the build report."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from wordlore.core.formatting import format_count, format_estimate
from wordlore.core.protocols import QueryRunner
from wordlore.core.spelling import get_display_spellings
from wordlore.core.vocabulary import format_vocabulary_noun
from wordlore.games.sets.options import NARROWING_HINT
from wordlore.games.sets.problem import SetCounts
from wordlore.games.sets.shape import Shape

if TYPE_CHECKING:
    from wordlore.dataset.database import Database


def format_set_counts(counts: SetCounts) -> str:
    """Return e.g. '538 sets (831 with anagrams)'. The second count is omitted if it is equal."""
    text = format_count(counts.letter_sets, "set")
    if counts.word_sets != counts.letter_sets:
        text += f" ({counts.word_sets:,} with anagrams)"
    return text


def format_headlines(db: Database) -> list[str]:
    """Return the summary lines of all stored shapes."""
    settings = db.get_settings("sets")
    rows = db.fetch_dicts("sets/shapes:select_with_examples")
    return [line for row in rows for line in _format_shape_lines(db, row, settings)]


def fetch_cover_headlines(db: QueryRunner, shape_row: dict[str, Any]) -> list[dict[str, Any]]:
    """Return the first best cover of each vocabulary, except those that are among the stored sets.

    `shape_row` is a row of `sets_work.shapes`. Only the first shape has best covers.
    """
    if shape_row["shape_number"] != 1 or not db.fetch_value("sets/best_covers:exists"):
        return []
    return [
        cover
        for cover in db.fetch_dicts("sets/best_covers:select_headlines")
        if cover["letter_count"] < shape_row["letters"] or not shape_row["letter_sets"]
    ]


def describe_cover(cover: dict[str, Any]) -> str:
    """Return e.g. 'best cover by common words has 24 letters'."""
    noun = format_vocabulary_noun(cover["vocabulary"])
    scope = "" if cover["vocabulary"] == "all" else f" by {noun}s"
    caveat = "" if cover["is_optimal"] else " (not proved optimal)"
    return f"best cover{scope} has {format_count(cover['letter_count'], 'letter')}{caveat}"


def _format_shape_lines(
    db: Database, row: dict[str, Any], settings: dict[str, str]
) -> Iterator[str]:
    shape = Shape.parse(row["shape"])
    description = shape.describe(settings["vocabulary"])
    counts = format_set_counts(SetCounts(row["letter_sets"], row["word_sets"]))
    words = row["example"] or []
    example_label = "For example"
    if row["estimate"]:
        yield (
            f"Sets: {format_estimate(row['estimate'])} sets of {description} (an estimate), "
            f"which exceeds --max-sets {int(settings['max_sets']):,}."
        )
        yield f"  Stored a sample of {counts}, most common first."
        yield f"  To store all sets, increase --max-sets, or use {NARROWING_HINT}."
    elif row["letter_sets"]:
        yield f"Sets: {counts} of {description} with no letter twice."
    else:
        reason = f": {row['obstacle']}" if row["obstacle"] else ""
        yield f"Sets: there is no set of {description} with no letter twice{reason}."
        size = (
            format_count(len(words), "word")
            if shape.is_uniform
            else f"{len(''.join(words))} letters"
        )
        example_label = f"The longest has {size}"
    if words:
        yield f"  {example_label}: {' '.join(get_display_spellings(db, words))}"
    for cover in fetch_cover_headlines(db, row):
        example = " ".join(get_display_spellings(db, cover["example"]))
        yield f"  The {describe_cover(cover)}{f': {example}' if example else '.'}"
