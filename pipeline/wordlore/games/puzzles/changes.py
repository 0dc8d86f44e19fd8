"""Find the dates whose puzzles differ between two builds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import TYPE_CHECKING

from wordlore.games.puzzles.options import KINDS, Kind, wrap_date

if TYPE_CHECKING:
    from wordlore.dataset.database import Database

REPORTED_DAYS = 30


@dataclass(frozen=True)
class ChangedPuzzle:
    """It omits the answers, because a report may be public before the date."""

    date: str
    kind: Kind


def find_changed_puzzles(db: "Database", today: date) -> tuple[int, list[ChangedPuzzle]]:
    """Compare the calendar of `db` with that of the dataset attached as `previous`.

    Return the number of changed puzzles on all dates, and those within `REPORTED_DAYS` of `today`.
    """
    from duckdb import CatalogException  # Already loaded, since a connection exists.

    try:
        db.use_database("previous")
        db.run("puzzles/calendar:copy_previous")
        db.use_database("wordlore")
        changed_keys = set(db.fetch_rows("puzzles/calendar:changed"))
    except CatalogException:  # One of the datasets has no puzzles stage.
        db.use_database("wordlore")
        return 0, []
    dates = [today + timedelta(offset) for offset in range(-REPORTED_DAYS, REPORTED_DAYS + 1)]
    return len(changed_keys), [
        ChangedPuzzle(day.isoformat(), kind)
        for day in dates
        for kind in KINDS
        if not changed_keys.isdisjoint({(day, kind), (wrap_date(day), kind)})
    ]


def format_changed_puzzles(puzzles: Sequence[ChangedPuzzle]) -> Iterator[str]:
    """Yield a line for each kind in `puzzles`, with all of its dates."""
    for kind in KINDS:
        if dates := [puzzle.date for puzzle in puzzles if puzzle.kind == kind]:
            yield f"Calendar: the {kind} puzzle changed on {', '.join(dates)}."
