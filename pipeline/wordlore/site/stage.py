"""The site stage: a task for each kind of file, and a final task for the pages that link them."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, TypedDict

from wordlore.core import paths
from wordlore.games.puzzles.stage import PUZZLE_WORDS, PUZZLES
from wordlore.games.registry import GAMES, TABLE_STAGES
from wordlore.lexicon.definitions.stage import DEFINITIONS
from wordlore.lexicon.fair.stage import FAIR
from wordlore.lexicon.stage import CANDIDATES, INGEST, NORMALISE, PATTERNS, READER_LIBRARIES
from wordlore.site import task_functions
from wordlore.site.options import SiteOptions
from wordlore.tasks.stage import Stage
from wordlore.tasks.task import DatabaseAccess, Task

if TYPE_CHECKING:
    from wordlore.dataset.database import Database
    from wordlore.tasks.context import TaskContext

_CODE_DIRECTORIES = (paths.PACKAGE, paths.SQL, paths.RAW_DATA, paths.SITE)
_LIBRARIES = (
    *READER_LIBRARIES,
    "babel",
    "markdown",
    "markupsafe",
    "mkdocs",
    "mkdocs-material",
    "mkdocs-material-extensions",
    "numpy",
    "pygments",
    "pymdown-extensions",
    "pyyaml",
)
_LIST_TASKS = (*INGEST.tasks, *NORMALISE.tasks)
_TABLE_TASKS = tuple(task for stage in TABLE_STAGES for task in stage.tasks)
_LANGUAGE_OPTIONS = ("site_language", "site_extras")
_DOWNLOAD_OPTIONS = ("downloads", "max_file_size")


class _PageSources(TypedDict):
    """The external input of the pages."""

    settings: object
    sql_blocks: Any


def _create_task(
    name: str, run: Callable[[Any, Any], object], dependencies: tuple[Task, ...], **fields: Any
) -> Task:
    """Return a `Task` with the site's code and libraries, and by default no options."""
    fields.setdefault("option_names", ())
    return Task(
        name, run, dependencies, code_directories=_CODE_DIRECTORIES, libraries=_LIBRARIES, **fields
    )


def _read_settings(db: Database, options: SiteOptions) -> object:
    return sorted(row for row in db.fetch_rows("dataset/settings:read") if row[0] != SITE.name)


def _read_since_signature(db: Database, options: SiteOptions) -> object:
    if not options.since:
        return None
    from wordlore.site.pages.changes import get_dataset_signature

    return get_dataset_signature(options.since)


def _read_page_sources(db: Database, options: SiteOptions) -> _PageSources:
    """A SQL block in a user's page may read anything, so every build runs all of them."""
    sql_blocks: Any = ()
    if options.site_extras:
        from wordlore.site.pages.sql_blocks import run_sql_blocks

        sql_blocks = run_sql_blocks(db, options.site_extras)
    return {"settings": _read_settings(db, options), "sql_blocks": sql_blocks}


def _render_markdown(context: TaskContext, options: SiteOptions) -> dict[str, str]:
    from wordlore.site.pages.render import MarkdownInputs, render_markdown

    values = {task: output["value"] for task, output in _get_file_outputs(context).items()}
    inputs = MarkdownInputs(
        word_lists=values[_WORD_LISTS],
        examples=values[_EXAMPLES],
        console=values[_CONSOLE],
        formats=context.inputs[_FORMATS.name],
        database=values.get(_DATABASE),
        changes=context.inputs[_CHANGES.name],
    )
    return render_markdown(context, options, inputs)


def _get_file_outputs(context: TaskContext) -> dict[Task, Any]:
    """Return the outputs of the file tasks among the inputs. The downloads may be skipped."""
    return {task: context.inputs[task.name] for task in FILES if task.name in context.inputs}


def _write_pages(context: TaskContext, options: SiteOptions) -> None:
    from wordlore.site.pages.build import PageInputs, write_site

    file_outputs = _get_file_outputs(context)
    values = {task: output["value"] for task, output in file_outputs.items()}
    page_sources: _PageSources = context.external_input
    inputs = PageInputs(
        pages=context.inputs[_MARKDOWN.name],
        file_outputs=list(file_outputs.values()),
        index_entries=[values[task] for task in _DATA],
        word_lists=values[_WORD_LISTS],
        scripts=values[_SCRIPTS],
        formats=context.inputs[_FORMATS.name],
        database=values.get(_DATABASE),
        table_resources={
            name: resources
            for task in _TABLE_DOWNLOADS
            for name, resources in values.get(task, {}).items()
        },
        sql_blocks=page_sources["sql_blocks"],
    )
    write_site(context, options, inputs)


# Tasks that create the tables of `site_work`.
_PATTERN_MATCHES = _create_task(
    "site_matched",
    task_functions.store_pattern_matches,
    (PATTERNS,),
    upstream_option_names=("exclude_pattern",),
    work_relations=("matched_texts",),
)
_WITHHELD = _create_task(
    "site_withheld",
    task_functions.store_withheld_texts,
    (*_LIST_TASKS, _PATTERN_MATCHES),
    work_relations=("withheld_*",),
)
_REDACTED = _create_task(
    "site_redacted_definitions",
    task_functions.redact_definitions,
    (*_LIST_TASKS, *DEFINITIONS.tasks),
    work_relations=("redacted_definitions",),
)
_CANDIDATES = _create_task(
    "site_candidates",
    task_functions.prepare_candidates,
    (CANDIDATES,),
    work_relations=("*_candidates",),
    estimated_seconds=0.5,
)
#: A game's tables in `site_work` start with its name, in the singular.
_GAME_TABLES = {
    game.name: _create_task(
        f"site_{game.name}_tables",
        partial(task_functions.prepare_game_tables, game.name),
        game.tasks,
        work_relations=(f"{game.name.removesuffix('s')}_*",),
    )
    for game in GAMES
}
_ALL_TABLES = (*_TABLE_TASKS, _WITHHELD, _REDACTED, *_GAME_TABLES.values())

# Tasks that write files.
_create_file_task = partial(_create_task, writes_files=True)
#: A redacted connection creates views on the relations of these tasks, whichever it then reads.
_REDACTION_TASKS = (_WITHHELD, _REDACTED, FAIR.final_task)
_create_redacted_task = partial(_create_file_task, order_only_dependencies=_REDACTION_TASKS)
#: A data task reuses each group of files that its new inputs leave unchanged.
_create_data_task = partial(
    _create_file_task,
    order_only_dependencies=(*_REDACTION_TASKS, _CANDIDATES),  # For site/word_views.sql.
    is_incremental=True,
    estimated_seconds=0.5,
    is_gil_bound=True,
)
_create_download_task = partial(
    _create_redacted_task,
    option_names=_DOWNLOAD_OPTIONS,
    database_access=DatabaseAccess.SINGLE_THREADED,
    # The checks run alone, so they would wait for a download. The DuckDB file also copies the SQL
    # of views, which must be as loaded from disk, and `settings`, to which every table task adds.
    runs_after_checks=True,
)

#: Each returns entries for the index of the data that the site's scripts fetch.
_DATA = (
    _create_data_task(
        "site_words", task_functions.write_words, (*_LIST_TASKS, _WITHHELD, _CANDIDATES)
    ),
    _create_data_task(
        "site_letters", task_functions.write_anagram_classes, (*_ALL_TABLES, _CANDIDATES)
    ),
    _create_data_task(
        "site_meanings", task_functions.write_definitions, (*_REDACTED.dependencies, _REDACTED)
    ),
    _create_data_task("site_fairness", task_functions.write_fairness, (*_LIST_TASKS, *FAIR.tasks)),
    _create_data_task("site_puzzles", task_functions.write_puzzles, PUZZLES.tasks),
    *(
        _create_data_task(
            f"site_{name}",
            partial(task_functions.write_game_data, name),
            (*task.dependencies, task, _CANDIDATES),
        )
        for name, task in _GAME_TABLES.items()
    ),
)
_SCRIPTS = _create_file_task(
    "site_scripts", task_functions.write_scripts, (CANDIDATES,), option_names=_LANGUAGE_OPTIONS
)
_WORD_EXAMPLES = _create_task(
    "site_word_examples",
    task_functions.run_word_examples,
    (CANDIDATES, _CANDIDATES),
    estimated_seconds=0.4,
)
_EXAMPLES = _create_redacted_task(
    "site_examples",
    task_functions.run_examples,
    (*_ALL_TABLES, _WORD_EXAMPLES),
    option_names=_LANGUAGE_OPTIONS,
)
_CHANGES = _create_file_task(
    "site_changes",
    task_functions.find_changes,
    _TABLE_TASKS,
    option_names=("since",),
    read_external_input=_read_since_signature,
    runs_after_checks=True,  # It reuses the diff that they compute.
)
_CONSOLE = _create_file_task(
    "site_console", task_functions.write_console, (), option_names=(*_DOWNLOAD_OPTIONS, "console")
)
_DATABASE = _create_download_task(
    "site_database",
    task_functions.write_database_files,
    _ALL_TABLES,
    option_names=(*_DOWNLOAD_OPTIONS, "console"),
    read_external_input=_read_settings,
    estimated_seconds=2.5,
)
#: It runs even if the downloads are skipped, because the pages link to them.
_FORMATS = _create_task(
    "site_formats", task_functions.select_formats, _ALL_TABLES, option_names=("downloads",)
)
#: By stage name: the tasks that determine what its downloads omit.
_REDACTED_BY = {
    NORMALISE.name: (_WITHHELD,),
    DEFINITIONS.name: (_REDACTED,),
    FAIR.name: (_WITHHELD,),
}
_TABLE_DOWNLOADS = (
    *(
        _create_download_task(
            f"site_download_{stage.name}",
            partial(task_functions.write_table_downloads, stage.public_relations),
            (*stage.tasks, *_REDACTED_BY.get(stage.name, ()), _FORMATS),
            estimated_seconds=stage.export_seconds,
        )
        for stage in TABLE_STAGES
    ),
    _create_download_task(
        "site_download_settings",
        partial(task_functions.write_table_downloads, ("settings",)),
        (_WITHHELD, _FORMATS),
        read_external_input=_read_settings,
    ),
)
_WORD_LISTS = _create_file_task(
    "site_word_lists",
    task_functions.write_word_lists,
    (PUZZLE_WORDS,),
    option_names=_DOWNLOAD_OPTIONS,
)
DOWNLOADS = (_DATABASE, *_TABLE_DOWNLOADS)
#: Each returns a `FileTaskOutput`.
FILES = (*_DATA, *DOWNLOADS, _EXAMPLES, _SCRIPTS, _WORD_LISTS, _CONSOLE)
#: It does not wait for the data files or the table downloads, so it runs beside them.
_MARKDOWN = _create_task(
    "site_markdown",
    _render_markdown,
    (*_ALL_TABLES, _DATABASE, _FORMATS, _EXAMPLES, _WORD_LISTS, _CONSOLE, _CHANGES),
    option_names=None,
    upstream_option_names=("language", "alphabet", "offensive", "exclude_pattern"),
    read_external_input=_read_settings,
    estimated_seconds=0.8,
)
_PAGES = _create_file_task(
    "site",
    _write_pages,
    (*FILES, _FORMATS, _MARKDOWN),
    option_names=None,
    read_external_input=_read_page_sources,
)

SITE = Stage(
    name="site",
    options_class=SiteOptions,
    tasks=(
        _PATTERN_MATCHES,
        _WITHHELD,
        _REDACTED,
        _CANDIDATES,
        _WORD_EXAMPLES,
        *_GAME_TABLES.values(),
        _FORMATS,
        *FILES,
        _CHANGES,
        _MARKDOWN,
        _PAGES,
    ),
    validate_options=task_functions.validate_options,
    is_site=True,
    output_paths=("docs", "site", "mkdocs.yml"),
    can_fail=lambda options: bool(options.site_extras),  # Without a user's pages it can only warn.
)
