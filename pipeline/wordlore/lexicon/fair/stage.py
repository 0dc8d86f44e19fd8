"""The fair stage."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wordlore.core.formatting import format_count
from wordlore.core.protocols import QueryRunner
from wordlore.lexicon.definitions.stage import BASE_FORMS, SENSES
from wordlore.lexicon.fair.options import FairOptions
from wordlore.lexicon.stage import CANDIDATES, READER_LIBRARIES, WORDS
from wordlore.tasks.diff_spec import DiffCategory, DiffSpec
from wordlore.tasks.stage import Stage
from wordlore.tasks.task import Task

if TYPE_CHECKING:
    from wordlore.tasks.context import TaskContext


def _format_summary(db: QueryRunner) -> list[str]:
    [(word_count, common_count)] = db.fetch_rows("fair/fair_words:counts")
    verb = "is" if common_count == 1 else "are"
    details = f", of which {common_count:,} {verb} common" if common_count else ""
    return [f"Fair answers: {format_count(word_count, 'word')}{details}."]


def _classify_base_forms(context: TaskContext, options: FairOptions) -> None:
    from wordlore.lexicon.fair.runner import classify_base_forms

    classify_base_forms(context, options)


def _create_views(context: TaskContext, options: FairOptions) -> None:
    from wordlore.lexicon.fair.runner import create_views

    create_views(context, options)


_CLASSIFY = Task(
    "fair_judged",
    _classify_base_forms,
    (CANDIDATES, BASE_FORMS, SENSES),
    option_names=(),
    libraries=("simplemma",),
    work_relations=("judged", "all_forms"),
)
FAIR_WORDS = Task(
    "fair",
    _create_views,
    (_CLASSIFY, WORDS),
    public_relations=("forms", "fair_words"),
    libraries=READER_LIBRARIES,
    work_relations=("never_secret",),
)

FAIR = Stage(
    name="fair",
    options_class=FairOptions,
    tasks=(_CLASSIFY, FAIR_WORDS),
    format_summary=_format_summary,
    diff_spec=DiffSpec((DiffCategory("fair_word", "Fair words", is_detail=True),)),
)
