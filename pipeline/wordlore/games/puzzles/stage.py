"""The puzzles stage."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from wordlore.core.hashing import hash_json
from wordlore.core.protocols import QueryRunner
from wordlore.games.ghost.stage import GHOST
from wordlore.games.jotto.stage import JOTTO_WORDS
from wordlore.games.puzzles.options import PuzzleOptions
from wordlore.games.puzzles.secrets import list_secrets
from wordlore.lexicon.fair.stage import FAIR_WORDS
from wordlore.lexicon.stage import CANDIDATES, READER_LIBRARIES, WORDS
from wordlore.tasks.diff_spec import DiffSpec
from wordlore.tasks.stage import Stage
from wordlore.tasks.task import Task

if TYPE_CHECKING:
    from wordlore.tasks.context import TaskContext


def _hash_words(context: TaskContext, options: PuzzleOptions) -> str:
    return hash_json([context.inputs[JOTTO_WORDS.name], list_secrets(context.db)])


def _create_view(context: TaskContext, options: PuzzleOptions) -> None:
    context.db.run("puzzles/puzzles")
    context.metadata.update(context.db.fetch_dicts("puzzles/puzzles:counts")[0])


def _store_calendar(context: TaskContext[Any], options: PuzzleOptions) -> object:
    from wordlore.games.puzzles.calendar_table import store_calendar

    return store_calendar(context, options)


def _format_summary(db: QueryRunner) -> list[str]:
    ghost, jotto = (
        int(db.get_settings("puzzles")[f"{game}_puzzles"]) for game in ("ghost", "jotto")
    )
    return [f"Puzzles: {ghost:,} of Ghost and {jotto:,} of Jotto."]


def _store_jotto_puzzles(context: TaskContext, options: object) -> None:
    from wordlore.games.puzzles.jotto import store_jotto_puzzles

    store_jotto_puzzles(context)


def _store_ghost_puzzles(context: TaskContext[Any], options: object) -> object:
    from wordlore.games.puzzles.ghost import store_ghost_puzzles

    return store_ghost_puzzles(context)


PUZZLE_WORDS = Task("puzzles_words", _hash_words, (JOTTO_WORDS, FAIR_WORDS), option_names=())
_JOTTO_PUZZLES = Task(
    "puzzles_jotto",
    _store_jotto_puzzles,
    (PUZZLE_WORDS,),
    option_names=(),
    libraries=("numpy",),
    work_relations=("jotto",),
    estimated_seconds=0.6,
    is_gil_bound=True,
)
_GHOST_PUZZLES = Task(
    "puzzles_ghost",
    _store_ghost_puzzles,
    dependencies=(GHOST.final_task, CANDIDATES),
    option_names=(),
    is_incremental=True,
    libraries=("numpy",),
    work_relations=("ghost",),
)
_VIEW = Task(
    "puzzles_view",
    _create_view,
    (_GHOST_PUZZLES, _JOTTO_PUZZLES),
    option_names=(),
    public_relations=("puzzles",),
)
_CALENDAR = Task(
    "puzzles",
    _store_calendar,
    (_VIEW, WORDS, FAIR_WORDS),
    libraries=("babel", "numpy", *READER_LIBRARIES),
    is_incremental=True,
    public_relations=("calendar",),
    work_relations=("calendar",),
    estimated_seconds=0.3,
    is_gil_bound=True,
)

PUZZLES = Stage(
    name="puzzles",
    options_class=PuzzleOptions,
    tasks=(PUZZLE_WORDS, _JOTTO_PUZZLES, _GHOST_PUZZLES, _VIEW, _CALENDAR),
    format_summary=_format_summary,
    diff_spec=DiffSpec(metrics=(("ghost_puzzles", None), ("jotto_puzzles", None))),
)
