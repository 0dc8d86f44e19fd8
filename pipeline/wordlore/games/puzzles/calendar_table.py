"""Create the table `calendar` from the puzzles, the seed and the schedule."""

from dataclasses import fields

from wordlore.core.hashing import hash_json
from wordlore.core.spelling import Spelling
from wordlore.dataset.database import Database
from wordlore.games.puzzles.candidate import Candidate
from wordlore.games.puzzles.options import CYCLE_DAYS, FIRST_DATE, KINDS, Kind, PuzzleOptions
from wordlore.games.puzzles.pins import resolve_pins
from wordlore.games.puzzles.schedule import read_schedule
from wordlore.games.puzzles.secrets import list_secrets
from wordlore.lexicon.ingest.loader import encode_json_columns
from wordlore.tasks.context import TaskContext


def store_calendar(context: TaskContext[str | None], options: PuzzleOptions) -> str | None:
    """Create `calendar`. Raise `WordloreError` if a pin of `options.schedule` is invalid.

    Without a schedule only the candidates matter, and most edits change none. Their hash is then
    returned, so that the next run can keep the table.
    """
    db = context.db
    banned_words = {word for (word,) in db.fetch_rows("puzzles/calendar:banned_words")}
    candidates = _load_candidates(db, banned_words)
    rows = [vars(candidate) for kind in KINDS for candidate in candidates[kind]]
    digest = (
        None if options.schedule else hash_json([context.config_hash, db.alphabet.letters, rows])
    )
    if not digest or digest != context.update_base:
        _insert_rows(db, _create_rows(db, options, candidates, banned_words))
    return digest


def _create_rows(
    db: Database,
    options: PuzzleOptions,
    candidates: dict[Kind, list[Candidate]],
    banned_words: set[str],
) -> list[tuple[int, Candidate, bool]]:
    """Return each day index with a puzzle, and whether that puzzle is pinned."""
    from wordlore.games.puzzles.calendar import create_calendar  # Lazy: it imports NumPy.

    pins: dict[Kind, dict[int, list[Candidate]]] = {kind: {} for kind in KINDS}
    rows: list[tuple[int, Candidate, bool]] = []
    if options.schedule:
        schedule = read_schedule(options.schedule, Spelling.load(db).fold)
        for pin, allowed in resolve_pins(db, schedule.values(), candidates, banned_words):
            day = (pin.date - FIRST_DATE).days
            if 0 <= day < CYCLE_DAYS:
                pins[pin.kind][day] = allowed
            else:
                rows.append((day, allowed[0], True))
    for kind, puzzles in create_calendar(candidates, options.puzzle_seed, pins).items():
        rows += [(day, puzzle, day in pins[kind]) for day, puzzle in enumerate(puzzles) if puzzle]
    return rows


def _load_candidates(db: Database, banned_words: set[str]) -> dict[Kind, list[Candidate]]:
    """Return the puzzles of each kind, sorted by key, except those that spell a banned word."""
    candidates: dict[Kind, list[Candidate]] = {kind: [] for kind in KINDS}
    candidates["secret"] = [Candidate("secret", word) for word in list_secrets(db)]
    for row in db.fetch_dicts("puzzles/puzzles:read"):
        if not (puzzle := Candidate(**row)).spells_any(banned_words):
            candidates[puzzle.kind].append(puzzle)
    return candidates


def _insert_rows(db: Database, rows: list[tuple[int, Candidate, bool]]) -> None:
    """Pass each distinct puzzle to DuckDB once, and the rows as arrays of numbers."""
    puzzle_ids: dict[Candidate, int] = {}
    columns = encode_json_columns(
        days=[day for day, _, _ in rows],
        puzzle_ids=[puzzle_ids.setdefault(puzzle, len(puzzle_ids)) for _, puzzle, _ in rows],
        pinned=[is_pinned for _, _, is_pinned in rows],
    )
    names = [field.name for field in fields(Candidate)]
    puzzles = [
        {"puzzle_id": puzzle_id, **{name: getattr(puzzle, name) for name in names}}
        for puzzle, puzzle_id in puzzle_ids.items()
    ]
    db.run(
        "puzzles/calendar", first_date=FIRST_DATE, **columns, **encode_json_columns(puzzles=puzzles)
    )
