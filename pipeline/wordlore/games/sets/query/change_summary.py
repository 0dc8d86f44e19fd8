"""Each shape's headline result as data, and descriptions of how it changed between builds."""

from collections.abc import Iterator
from typing import Any

from wordlore.core.formatting import format_count, format_count_change, format_estimate
from wordlore.core.protocols import QueryRunner
from wordlore.core.spelling import Spelling, get_display_spellings
from wordlore.games.sets.query.summary import describe_cover, fetch_cover_headlines
from wordlore.tasks.diff_spec import HeadlineChange

Row = dict[str, Any]


def get_headline_results(db: QueryRunner) -> list[Row]:
    """Return the rows of `shapes`, each with the `example` that its headline shows.

    The example is the most common set or, if the shape has none, the longest set that exists.
    `best_covers` has an item for each vocabulary in which the first shape has no set.
    """
    return [
        {name: row[name] for name in ("shape", "letter_sets", "word_sets")}
        | {"is_sample": row["estimate"] is not None, "estimate": row["estimate"]}
        | {"example": get_display_spellings(db, row["example"] or [])}
        | {"best_covers": _fetch_covers(db, row)}
        for row in db.fetch_dicts("sets/shapes:select_with_examples")
    ]


def _fetch_covers(db: QueryRunner, shape_row: Row) -> list[Row]:
    return [
        cover | {"example": get_display_spellings(db, cover["example"])}
        for cover in fetch_cover_headlines(db, shape_row)
    ]


def describe_changes(
    db: QueryRunner, old_rows: list[Row], new_rows: list[Row]
) -> Iterator[HeadlineChange]:
    """Yield a message and the edited words that caused it, for each shape that differs."""
    old_numbers = {row["shape"]: number for number, row in enumerate(old_rows, 1)}
    for new_number, new in enumerate(new_rows, 1):
        if not (old_number := old_numbers.pop(new["shape"], None)):
            yield f"Sets: {new['shape']} has {_format_set_count(new)}", []
            continue
        old = old_rows[old_number - 1]
        if any(old[name] != new[name] for name in new if name != "best_covers"):
            is_sample = new["is_sample"] or old["is_sample"]
            rows = db.fetch_rows("sets/change_causes", new_number=new_number, old_number=old_number)
            causes = [] if is_sample else [word for (word,) in rows]
            yield f"Sets: {_describe_change(old, new)}", causes
        yield from _describe_cover_changes(db, old, new)
    for shape in old_numbers:
        yield f"Sets: shape {shape} was removed", []


def _describe_cover_changes(db: QueryRunner, old: Row, new: Row) -> Iterator[HeadlineChange]:
    """Yield a message for each best cover of a shape that differs between `old` and `new`."""
    old_covers = {cover["vocabulary"]: cover for cover in old["best_covers"]}
    for cover in new["best_covers"]:
        if cover != (old_cover := old_covers.get(cover["vocabulary"], {})):
            message = f"Sets: for {new['shape']}, the {describe_cover(cover)}"
            if old_cover and old_cover["letter_count"] != cover["letter_count"]:
                message += f" instead of {old_cover['letter_count']}"
            elif cover["example"]:
                message += f", and its example is now {' '.join(cover['example'])}"
            words = {*old_cover.get("example", ())} ^ {*cover["example"]}
            yield message, sorted(map(Spelling.load(db).fold, words))


def _describe_change(old: Row, new: Row) -> str:
    """Return the most significant difference between the `old` and `new` results of a shape."""
    shape, example = new["shape"], " ".join(new["example"])
    old_count, new_count = _format_set_count(old), _format_set_count(new)
    if (old["is_sample"] or new["is_sample"]) and old_count != new_count:
        return f"{shape} changed from {old_count} to {new_count}"
    if old["letter_sets"] != new["letter_sets"] and not new["is_sample"]:
        return f"for {shape}, {format_count_change(new['letter_sets'], old['letter_sets'], 'set')}"
    if old["word_sets"] != new["word_sets"] and not new["is_sample"]:
        count_change = format_count_change(new["word_sets"], old["word_sets"], "set")
        return f"for {shape} with anagrams counted, {count_change}"
    if old["example"] == new["example"]:
        return f"{shape} has a different sample of {new_count}"
    if new["letter_sets"]:
        return f"the most common set of {shape} is now {example or 'one with an offensive word'}"
    return f"{shape} still has no set, and " + (
        f"the longest is now {example}" if example else "now has no shorter set either"
    )


def _format_set_count(row: Row) -> str:
    if row["is_sample"]:
        return f"{format_estimate(row['estimate'])} sets"
    return format_count(row["letter_sets"], "set") if row["letter_sets"] else "no set"
