"""Write the data of the puzzles page. site/assets/puzzles/data.js documents its schema."""

from typing import Any

from wordlore.dataset.database import Database
from wordlore.games.ghost.options import read_min_lengths
from wordlore.games.puzzles.options import CYCLE_DAYS, FIRST_DATE, KINDS
from wordlore.site.data_files import DataFiles


def write_puzzle_file(db: Database, files: DataFiles) -> dict[str, object]:
    """Write the calendar as each kind's distinct puzzles, and an index into them for each day.

    It is one file, because a ban changes a few days in most years, and would otherwise rewrite
    most of the files. Return no index entries: the file's hash is enough.
    """
    kinds: dict[str, dict[str, Any]] = {
        kind: {"puzzles": [], "cycle": [None] * CYCLE_DAYS, "extraDays": {}} for kind in KINDS
    }
    for row in db.fetch_dicts("puzzles/calendar:by_puzzle", first_date=FIRST_DATE):
        data, days = kinds[row.pop("kind")], row.pop("days")
        for day in days:
            data["cycle" if 0 <= day < CYCLE_DAYS else "extraDays"][day] = len(data["puzzles"])
        data["puzzles"].append({name: value for name, value in row.items() if value is not None})
    header = {"firstDate": FIRST_DATE.isoformat(), "minLength": read_min_lengths(db)[0]}
    files.write("puzzles", header | kinds)
    return {}
