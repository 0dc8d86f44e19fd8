"""The options and constants of the puzzles stage."""

from dataclasses import dataclass
from datetime import date, timedelta
from typing import Literal, get_args

from wordlore.core.options import Files, declare_option
from wordlore.lexicon.io.files import load_files

Kind = Literal["secret", "ghost", "jotto"]
KINDS: tuple[Kind, ...] = get_args(Kind)
#: Whether a sheet has its answers after the questions, no answers, or only the answers.
AnswerMode = Literal["include", "omit", "only"]
MAX_DAYS = 3660
MAX_DIFFICULTY = 5
#: The calendar covers the years 2026 to 2041, and is cyclic outside them.
FIRST_DATE = date(2026, 1, 1)
CYCLE_DAYS = (date(2042, 1, 1) - FIRST_DATE).days


def wrap_date(day: date) -> date:
    """Return the date in the calendar's range that has the puzzles of `day`."""
    return FIRST_DATE + timedelta((day - FIRST_DATE).days % CYCLE_DAYS)


@dataclass(frozen=True)
class PuzzleOptions:
    puzzle_seed: str = declare_option(
        "", "Seed of the calendar. Any other text gives the dates other puzzles.", metavar="TEXT"
    )
    schedule: Files = declare_option(
        (),
        "File of pinned puzzles: the JSON that `wordlore puzzle` prints, or a table with the "
        "columns date, kind and answer.",
        metavar="FILE",
        is_rule=False,
        is_published=False,
        load=load_files,
    )
