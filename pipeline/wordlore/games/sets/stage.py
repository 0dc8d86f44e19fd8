"""The sets stage."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wordlore.games.sets.options import SetsOptions
from wordlore.games.sets.query import change_summary
from wordlore.lexicon.stage import WORDS
from wordlore.tasks.diff_spec import DiffCategory, DiffSpec
from wordlore.tasks.stage import LookupResult, Stage
from wordlore.tasks.task import DatabaseAccess, Task

if TYPE_CHECKING:
    from wordlore.dataset.database import Database
    from wordlore.tasks.context import TaskContext


def _format_summary(db: Database) -> list[str]:
    from wordlore.games.sets.query.summary import format_headlines

    return format_headlines(db)


def _add_derived_changes(db: Database, compared_shapes: list[str]) -> None:
    from wordlore.games.sets.query.diff import add_changes_by_shape

    add_changes_by_shape(db, compared_shapes)


def _get_export_warnings(db: Database) -> list[str]:
    sampled = [row["shape"] for row in db.fetch_dicts("sets/shapes:select_all") if row["estimate"]]
    return [f"Shape {shape} exceeds --max-sets, so only a sample is stored." for shape in sampled]


def _look_up(db: Database, text: str, is_word: bool) -> LookupResult | None:
    from wordlore.games.sets.query.lookup import look_up_word

    return look_up_word(db, text) if is_word else None


def _hash_words(context: TaskContext, options: SetsOptions) -> object:
    from wordlore.games.sets.runner import hash_words

    return hash_words(context, options)


def _solve_shapes(context: TaskContext, options: SetsOptions) -> None:
    from wordlore.games.sets.runner import run

    run(context, options)


def _hash_cover_words(context: TaskContext, options: SetsOptions) -> object:
    from wordlore.games.sets.covers import hash_words

    return hash_words(context, options)


def _store_covers(context: TaskContext, options: SetsOptions) -> None:
    from wordlore.games.sets.covers import store_best_covers

    store_best_covers(context, options)


_WORDS = Task(
    "sets_words",
    _hash_words,
    (WORDS,),
    option_names=("shape", "words", "length"),
)
_SOLVE = Task(
    "sets",
    _solve_shapes,
    dependencies=(_WORDS,),
    public_relations=("letter_sets", "word_sets", "shapes", "shape_sets"),
    runs_in_subprocess=True,
    libraries=("llvmlite", "numba", "numpy"),
    work_relations=("*",),
    database_access=DatabaseAccess.EXCLUSIVE,
)
_COVER_WORDS = Task(
    "sets_cover_words", _hash_cover_words, (WORDS,), option_names=_WORDS.option_names
)
_COVERS = Task(
    "sets_covers",
    _store_covers,
    dependencies=(_COVER_WORDS,),
    public_relations=("best_covers",),
    # It reads only the first shape's sets, which its own options and words determine.
    order_only_dependencies=(_SOLVE,),
    estimated_seconds=0.5,
    is_gil_bound=True,
)

SETS = Stage(
    name="sets",
    options_class=SetsOptions,
    tasks=(_WORDS, _SOLVE, _COVER_WORDS, _COVERS),
    format_summary=_format_summary,
    get_export_warnings=_get_export_warnings,
    look_up=_look_up,
    diff_spec=DiffSpec(
        (
            DiffCategory("letter_set", "Letter sets", "classes", is_set=True),
            DiffCategory("word_set", "Word sets", is_set=True),
        ),
        metrics=(
            ("letter_sets", None),
            ("word_sets", None),
            ("estimate", "Sets: estimated letter sets"),
            ("listed_letters", "Sets: letters in the largest sets"),
        ),
        derived_categories=(
            DiffCategory("shape_letter_set", "Letter sets", "counts", is_detail=True),
            DiffCategory("shape_word_set", "Word sets", "counts", is_detail=True),
            DiffCategory("shape_word", "Words for sets", is_detail=True),
        ),
        add_derived_changes=_add_derived_changes,
        partition_option="shape",
        fetch_results=change_summary.get_headline_results,
        describe_changes=change_summary.describe_changes,
    ),
)
