"""The ghost stage."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from wordlore.games.ghost.changes import describe_changes, find_changed_letters
from wordlore.games.ghost.options import GhostOptions
from wordlore.games.ghost.summary import fetch_opening_results, format_summary
from wordlore.lexicon.stage import WORDS
from wordlore.tasks.diff_spec import DiffCategory, DiffSpec
from wordlore.tasks.stage import LookupResult, Stage
from wordlore.tasks.task import DatabaseAccess, Task

if TYPE_CHECKING:
    from wordlore.dataset.database import Database
    from wordlore.tasks.context import TaskContext


def _look_up_fragment(db: Database, text: str, is_word: bool) -> LookupResult | None:
    from wordlore.games.ghost.lookup import look_up_fragment

    return look_up_fragment(db, text, is_word)


def _hash_words(context: TaskContext, options: GhostOptions) -> object:
    from wordlore.games.ghost.solver.tasks import hash_words

    return hash_words(context, options)


def _solve_rule_sets(context: TaskContext[Any], options: GhostOptions) -> object:
    from wordlore.games.ghost.solver.tasks import solve_rule_sets

    return solve_rule_sets(context, options)


_HASH_WORDS = Task("ghost_words", _hash_words, (WORDS,), option_names=())
_SOLVE = Task(
    "ghost",
    _solve_rule_sets,
    dependencies=(_HASH_WORDS,),
    public_relations=(
        "ghost",
        "ghost_positions",
        "ghost_cribs",
        "ghost_margins",
        "ghost_searches",
        "ghost_by_size",
    ),
    is_incremental=True,
    runs_in_subprocess=True,
    libraries=("numpy",),
    work_relations=("*",),
    database_access=DatabaseAccess.ADAPTIVE,
    estimated_seconds=3,
)

GHOST = Stage(
    name="ghost",
    options_class=GhostOptions,
    tasks=(_HASH_WORDS, _SOLVE),
    format_summary=format_summary,
    look_up=_look_up_fragment,
    export_seconds=2,
    diff_spec=DiffSpec(
        (
            DiffCategory("ghost_opening", "Ghost's winning openings", "fragments"),
            DiffCategory(
                "ghost_label",
                "Ghost's labels",
                "fragments",
                transitions=("win to loss", "loss to win"),
            ),
            DiffCategory("ghost_crib", "Words of Ghost's crib sheets"),
            DiffCategory("ghost_rule_opening", "Winning openings", "fragments", is_detail=True),
            DiffCategory("ghost_searched_opening", "Winning openings", "fragments", is_detail=True),
            DiffCategory(
                "ghost_rule_outcome",
                "The first player's outcome",
                "fragments",
                transitions=("worse", "better"),
                is_detail=True,
            ),
        ),
        get_template_variables=lambda old, new: {"letters": find_changed_letters(old, new)},
        fetch_results=fetch_opening_results,
        describe_changes=describe_changes,
    ),
)
