"""The definitions stage."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wordlore.core.formatting import format_count, format_list
from wordlore.core.protocols import QueryRunner
from wordlore.lexicon.definitions.options import DefinitionsOptions
from wordlore.lexicon.stage import CANDIDATES, READER_LIBRARIES, WORDS
from wordlore.tasks.diff_spec import DiffCategory, DiffSpec
from wordlore.tasks.stage import Stage
from wordlore.tasks.task import Task

if TYPE_CHECKING:
    from wordlore.tasks.context import TaskContext


_TIERS = ("common", "familiar", "rare")


def _format_summary(db: QueryRunner) -> list[str]:
    settings = db.get_settings("definitions")
    if "defined_words" not in settings:
        return []
    defined_count = int(settings["defined_words"])
    word_count = int(db.get_settings("normalise")["words"])
    tier_shares = [
        f"{percent}% of the {tier}"
        for tier in _TIERS
        if (percent := settings.get(f"{tier}_percent"))
    ]
    details = f": {format_list(tier_shares)}" if tier_shares else ""
    return [
        f"Meanings for {defined_count:,} of {format_count(word_count, 'word')} "
        f"({100 * defined_count // word_count}%){details}."
    ]


def _create_forms(context: TaskContext, options: DefinitionsOptions) -> None:
    from wordlore.lexicon.normalise.base_forms import create_forms

    create_forms(context)


def _select_senses(context: TaskContext, options: DefinitionsOptions) -> None:
    from wordlore.lexicon.definitions.runner import select_senses

    select_senses(context, options)


def _create_view(context: TaskContext, options: DefinitionsOptions) -> None:
    from wordlore.lexicon.definitions.runner import create_view

    create_view(context, options)


#: It is in this stage, its first reader, so that a stage that needs only the words never runs it.
BASE_FORMS = Task(
    "definitions_base_forms",
    _create_forms,
    (CANDIDATES,),
    option_names=(),
    runs_in_subprocess=True,
    libraries=("simplemma",),
    work_relations=("forms",),
    estimated_seconds=1,
)
SENSES = Task(
    "definitions_senses",
    _select_senses,
    (CANDIDATES, BASE_FORMS),
    runs_in_subprocess=True,
    libraries=READER_LIBRARIES,
    work_relations=("notes", "senses"),
    persistent_relations=("senses_*",),
    estimated_seconds=2.5,
)
_VIEW = Task(
    "definitions",
    _create_view,
    dependencies=(SENSES, WORDS),
    option_names=(),
    public_relations=("definitions",),
)
_CATEGORY = DiffCategory(
    "definition",
    "Meanings",
    transitions=("lost", "gained", "reworded"),
    is_detail=True,
    source_task=SENSES.name,
)

DEFINITIONS = Stage(
    name="definitions",
    options_class=DefinitionsOptions,
    tasks=(BASE_FORMS, SENSES, _VIEW),
    format_summary=_format_summary,
    diff_spec=DiffSpec((_CATEGORY,)),
)
