"""Read the puzzles of a range of dates from the calendar."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta

from wordlore.core.errors import UsageError
from wordlore.core.formatting import format_list
from wordlore.core.options import parse_integer
from wordlore.core.protocols import QueryRunner
from wordlore.core.reporting import Reporter
from wordlore.games.puzzles.options import KINDS, MAX_DAYS, MAX_DIFFICULTY, Kind, wrap_date

_UNAVAILABLE_MESSAGES = {
    "secret": "This list has no fair word of Jotto's length, so there is no secret of the day.",
    "ghost": "This list is too small for a puzzle of Ghost.",
    "jotto": "This list is too small for a puzzle of Jotto.",
}


@dataclass(frozen=True)
class Puzzle:
    """One day's puzzle of one kind. Its fields are the keys of `puzzle --format json`."""

    date: str
    kind: Kind
    answer: str
    #: The remaining fields are as in the table `puzzles`, and None if the kind lacks them.
    fragment: str | None = None
    clues: list[str] | None = None
    scores: list[int] | None = None
    difficulty: int | None = None
    ending: str | None = None
    traps: list[str] | None = None


@dataclass(frozen=True)
class PuzzleFilter:
    """The validated arguments of `wordlore puzzle` that select puzzles."""

    dates: list[date]
    #: The kinds that were named. Empty means all.
    kinds: frozenset[str]
    #: Empty means any.
    difficulties: frozenset[int]

    @classmethod
    def parse(
        cls,
        start: date | str | None,
        day_count: int,
        kinds: Iterable[str],
        difficulties: Iterable[int | str],
    ) -> "PuzzleFilter":
        """`start` defaults to the local date. Text values may be comma-separated lists."""
        kind_names = frozenset(name.lower() for name in _split_at_commas(kinds))
        if unknown_names := kind_names - set(KINDS):
            raise UsageError(
                f"--kind takes {format_list(KINDS, 'or')}, not {min(unknown_names)!r}."
            )
        levels = (level for text in _split_at_commas(difficulties) for level in _parse_range(text))
        return cls(_list_dates(start, day_count), kind_names, frozenset(levels))

    def list_kinds(self) -> list[Kind]:
        """The secret has no difficulty, so a difficulty excludes it unless it is named."""
        default_kinds = set(KINDS) - {"secret"} if self.difficulties else KINDS
        return [kind for kind in KINDS if kind in (self.kinds or default_kinds)]


def fetch_puzzles(db: QueryRunner, selection: PuzzleFilter, reporter: Reporter) -> list[Puzzle]:
    """Return the selected puzzles in date order. Report each kind that the list lacks."""
    dates = {*selection.dates, *map(wrap_date, selection.dates)}
    rows = db.fetch_dicts("puzzles/calendar:by_date", dates=",".join(map(str, dates)))
    rows_by_key = {(row.pop("date"), row["kind"]): row for row in rows}
    puzzles = [
        Puzzle(day.isoformat(), **row)
        for day in selection.dates
        for kind in selection.list_kinds()
        if (row := rows_by_key.get((day, kind)) or rows_by_key.get((wrap_date(day), kind)))
    ]
    for kind in selection.list_kinds():
        if all(puzzle.kind != kind for puzzle in puzzles):
            reporter.note(_UNAVAILABLE_MESSAGES[kind])
    if not selection.difficulties:
        return puzzles
    matches = [puzzle for puzzle in puzzles if puzzle.difficulty in (None, *selection.difficulties)]
    if puzzles and not matches:
        levels = format_list(sorted(selection.difficulties), "or")
        reporter.note(f"No puzzle of these dates has difficulty {levels}. Increase --days.")
    return matches


def _split_at_commas(values: Iterable[object]) -> list[str]:
    return [part.strip() for value in values for part in str(value).split(",")]


def _parse_range(text: str) -> range:
    """Return the difficulties in `text`, such as "3" or "2-4"."""
    parts = re.split(r"(?<=\d)-", text, maxsplit=1)
    bounds = [parse_integer(part, "difficulty", 1, MAX_DIFFICULTY) for part in parts]
    return range(min(bounds), max(bounds) + 1)


def _list_dates(start: date | str | None, day_count: int) -> list[date]:
    day_count = parse_integer(day_count, "days", 1, MAX_DAYS)
    try:
        text = start.isoformat()[:10] if isinstance(start, date) else start
        first_date = date.today() if text is None else date.fromisoformat(text.strip())
        return [first_date + timedelta(offset) for offset in range(day_count)]
    except (ValueError, OverflowError):
        raise UsageError(f"--date takes a date such as 2027-03-14, not {start!r}.") from None
