"""The ingest and normalise stages."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import fields
from typing import TYPE_CHECKING, Any

from wordlore.lexicon.options import IngestOptions, NormaliseOptions
from wordlore.lexicon.summary import get_word_counts, summarise_ingest, summarise_normalise
from wordlore.tasks.diff_spec import DiffCategory, DiffSpec
from wordlore.tasks.stage import AnyStage, Stage
from wordlore.tasks.task import DatabaseAccess, Task

if TYPE_CHECKING:
    from wordlore.tasks.context import TaskContext

#: The last is for a word whose frequency is known in only one of the two lists.
_FREQUENCY_TRANSITIONS = ("commoner", "rarer", "known in one list")
#: The libraries that decode and parse input files. Any task that reads one declares them.
READER_LIBRARIES = ("chardet", "pyarrow", "python-calamine", "regex")


def _run_ingest(context: TaskContext, options: IngestOptions) -> None:
    from wordlore.lexicon.ingest.runner import run_ingest

    run_ingest(context, options)


def _store_alphabet(context: TaskContext, options: NormaliseOptions) -> object:
    from wordlore.lexicon.normalise.alphabet import store_alphabet

    return store_alphabet(context, options)


def _create_candidates(context: TaskContext, options: NormaliseOptions) -> None:
    """Create the candidates from ordinary text, as lemmas and patterns need, then encode them."""
    from wordlore.lexicon.normalise.alphabet import encode_work_tables
    from wordlore.lexicon.normalise.candidates import create_candidates

    create_candidates(context, options)
    encode_work_tables(context.db, CANDIDATES.work_relations)


def _match_exclude_patterns(context: TaskContext, options: NormaliseOptions) -> None:
    from wordlore.lexicon.normalise.bans import match_exclude_patterns

    match_exclude_patterns(context, options)


def _read_bans(context: TaskContext, options: NormaliseOptions) -> object:
    from wordlore.lexicon.normalise.bans import read_bans

    return read_bans(context, options)


def _create_words(context: TaskContext[Any], options: NormaliseOptions) -> object:
    from wordlore.lexicon.normalise.bans import create_words

    return create_words(context, options)


def _validate_ingest_options(options: IngestOptions, all_options: Mapping[str, Any]) -> None:
    from wordlore.lexicon.validation import validate_ingest_options

    validate_ingest_options(options, all_options)


def _validate_normalise_options(options: NormaliseOptions, all_options: Mapping[str, Any]) -> None:
    from wordlore.lexicon.validation import validate_normalise_options

    validate_normalise_options(options, all_options)


ENTRIES = Task(
    "ingest",
    _run_ingest,
    public_relations=("sources",),
    runs_in_subprocess=True,
    libraries=READER_LIBRARIES,
    work_relations=("*",),
    is_gil_bound=True,
)
#: Each macro follows those that it calls.
LETTER_MACROS = (
    "split_letters",
    "count_letters",
    "join_letters",
    "encode_letters",
    "decode_letters",
)
_ALPHABET = Task(
    "normalise_alphabet",
    _store_alphabet,
    option_names=("language", "alphabet", "letter_boundaries"),
    libraries=("chardet",),
    public_relations=("alphabet", *LETTER_MACROS),
    work_relations=("encoding",),
    order_only_dependencies=(ENTRIES,),
)
_OTHER_TASKS_OPTIONS = ("exclude", "exclude_pattern", "letter_boundaries")
#: The words before any ban. Tasks that depend only on these are not rerun after a ban.
CANDIDATES = Task(
    "normalise_candidates",
    _create_candidates,
    dependencies=(ENTRIES, _ALPHABET),
    option_names=tuple(
        field.name for field in fields(NormaliseOptions) if field.name not in _OTHER_TASKS_OPTIONS
    ),
    runs_in_subprocess=True,
    libraries=(*READER_LIBRARIES, "simplemma", "wordfreq"),
    work_relations=(
        "accepted",
        "added",
        "candidates",
        "folds",
        "marks",
        "parts",
        "rejects",
        "sizes",
        "stems",
    ),
    database_access=DatabaseAccess.EXCLUSIVE,
)
PATTERNS = Task(
    "normalise_patterns",
    _match_exclude_patterns,
    (CANDIDATES,),
    option_names=("exclude_pattern",),
    libraries=("regex",),
    work_relations=("matched",),
)
_BANS = Task(
    "normalise_bans",
    _read_bans,
    dependencies=(CANDIDATES, PATTERNS),
    option_names=("exclude", "language", "alphabet"),
    libraries=READER_LIBRARIES,
    work_relations=("bans", "banned", "banned_entries"),
)
WORDS = Task(
    "normalise",
    _create_words,
    dependencies=(PATTERNS, _BANS),
    option_names=(),
    public_relations=("words", "rejects"),
    is_incremental=True,
    work_relations=("non_words",),
)


def _create_transition_category(
    name: str, heading: str, transitions: tuple[str, ...], task: Task
) -> DiffCategory:
    return DiffCategory(
        name, heading, transitions=transitions, is_detail=True, source_task=task.name
    )


INGEST = Stage(
    name="ingest",
    options_class=IngestOptions,
    tasks=(ENTRIES,),
    validate_options=_validate_ingest_options,
    format_summary=summarise_ingest,
)
NORMALISE = Stage(
    name="normalise",
    options_class=NormaliseOptions,
    tasks=(_ALPHABET, CANDIDATES, PATTERNS, _BANS, WORDS),
    validate_options=_validate_normalise_options,
    format_summary=summarise_normalise,
    diff_spec=DiffSpec(
        (
            DiffCategory("word", "Words"),
            _create_transition_category(
                "word_tier", "Words in another tier", _FREQUENCY_TRANSITIONS, CANDIDATES
            ),
            _create_transition_category(
                "word_rank", "Words with another rank", _FREQUENCY_TRANSITIONS, CANDIDATES
            ),
            _create_transition_category(
                "word_mark", "Offensive words", ("marked", "unmarked"), CANDIDATES
            ),
            _create_transition_category("word_spelling", "Spellings", ("respelled",), PATTERNS),
        ),
        fetch_results=get_word_counts,
    ),
)
#: The stages from input files to words. A game's command takes their options too.
LIST_STAGES: tuple[AnyStage, ...] = (INGEST, NORMALISE)
