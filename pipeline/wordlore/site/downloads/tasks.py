"""The tasks that write downloads: Parquet and CSV per table, one DuckDB file, and word lists."""

import json
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from wordlore.core.hashing import hash_json
from wordlore.dataset.catalog import fetch_table_schemas, list_public_tables
from wordlore.dataset.database import Database
from wordlore.dataset.outputs import hash_files
from wordlore.games.registry import TABLE_STAGES
from wordlore.lexicon.fair.queries import list_words
from wordlore.query import datapackage
from wordlore.query.export import ExportFormat, export_table
from wordlore.site.downloads.database_file import write_database
from wordlore.site.downloads.relations import RelationCatalog
from wordlore.site.downloads.table_files import LoadPlan, write_table_files
from wordlore.site.game_hooks import get_game_hooks
from wordlore.site.options import SiteOptions
from wordlore.site.output import (
    FileTaskOutput,
    create_site_directory,
    finish_file_task,
    parse_max_file_size,
)
from wordlore.site.redaction import open_redacted_connection
from wordlore.tasks.context import TaskContext

MAX_ROWS_BY_FORMAT: dict[ExportFormat, int] = {"parquet": 5_000_000, "csv": 500_000}
DATABASE_FILENAME = "wordlore.duckdb"

FormatsByTable = dict[str, list[ExportFormat]]


def write_database_files(context: TaskContext, options: SiteOptions) -> FileTaskOutput:
    """Write the main DuckDB file and, with --console, files for the tables that do not fit in it.

    The output's value has the fields of `DatabaseDownload`.
    """
    if not options.downloads:
        return finish_file_task(context, None)
    directory = _create_downloads_directory(context)
    path, max_bytes = directory / DATABASE_FILENAME, parse_max_file_size(options.max_file_size)
    game_hooks = get_game_hooks().values()
    plans: dict[str, LoadPlan] = {}
    with open_redacted_connection(context.db) as db:
        db.use_decoded_relations()
        db.run("site/database_file:shadows")
        for hooks in game_hooks:
            hooks.create_export_views(db)
        tables, catalog = list_public_tables(db, TABLE_STAGES), RelationCatalog(db, directory)
        work_tables = [
            name for hooks in game_hooks for name in hooks.exported_work_tables if name in catalog
        ]
        if db.alphabet.is_encoded:
            catalog.materialise_decoded([*work_tables, *(table.name for table in tables)])
        included = write_database(db, catalog, tables, work_tables, path, max_bytes)
        omitted = [table.name for table in tables if table.name not in included]
        if options.console:
            exportable = [name for name in omitted if name in catalog]
            plans = write_table_files(catalog, exportable, included, directory, max_bytes)
    omitted += [name for name in work_tables if name not in included]
    value = {
        "database_size": path.stat().st_size,
        "database_hash": hash_json(hash_files(directory)),
        "in_database": included,
        "load_plans": {name: plans.get(name) for name in omitted},
    }
    return finish_file_task(context, value)


def select_formats(context: TaskContext, options: SiteOptions) -> FormatsByTable:
    """Return the formats whose row limit each public table does not exceed."""
    if not options.downloads:
        return {}
    with open_redacted_connection(context.db) as db:
        tables = list_public_tables(db, TABLE_STAGES)
        return {table.name: _list_formats(db, table.name) for table in tables}


def write_table_downloads(
    names: Sequence[str], context: TaskContext, options: SiteOptions
) -> FileTaskOutput:
    """Write each table among the relations `names`, in each format whose limits it meets.

    The value has the descriptors of each table's files.
    """
    resources: dict[str, list[datapackage.Resource]] = {}
    if not options.downloads:
        return finish_file_task(context, resources)
    directory = _create_downloads_directory(context)
    sort_keys = {
        name: key for hooks in get_game_hooks().values() for name, key in hooks.sort_keys.items()
    }
    formats: FormatsByTable = context.inputs["site_formats"]
    with open_redacted_connection(context.db) as db:
        for table in fetch_table_schemas(db, list(names)):
            export = partial(export_table, db, table, sort_key=sort_keys.get(table.name, ()))
            resources[table.name], parquet_path = [], None
            for file_format in formats[table.name]:
                path = directory / f"{table.name}.{file_format}"
                resource = export(path, file_format, parquet_source=parquet_path)
                if resource["bytes"] > parse_max_file_size(options.max_file_size):
                    path.unlink()
                    continue
                resources[table.name].append(resource)
                parquet_path = path if file_format == "parquet" else parquet_path
    return finish_file_task(context, resources)


def write_word_lists(context: TaskContext, options: SiteOptions) -> FileTaskOutput:
    """Write `words --format json` for Jotto's word length. The value is the word counts by file."""
    word_counts: dict[str, int] = {}
    if not options.downloads:
        return finish_file_task(context, word_counts)
    directory = _create_downloads_directory(context)
    length = int(context.db.get_settings("jotto")["length"])
    for filename, is_fair in {"answers.json": True, "guesses.json": False}.items():
        words = list_words(context.db, is_fair=is_fair, length=length)
        words = sorted(context.db.alphabet.decode(words))
        data = f"{json.dumps(words, ensure_ascii=False)}\n".encode()
        if len(data) <= parse_max_file_size(options.max_file_size):
            (directory / filename).write_bytes(data)
            word_counts[filename] = len(words)
    return finish_file_task(context, word_counts)


def _list_formats(db: Database, table: str) -> list[ExportFormat]:
    count_limit = max(MAX_ROWS_BY_FORMAT.values()) + 1
    row_count = db.fetch_value("site/row_count:capped", table_name=table, max_rows=count_limit)
    return [name for name, max_rows in MAX_ROWS_BY_FORMAT.items() if row_count <= max_rows]


def _create_downloads_directory(context: TaskContext) -> Path:
    directory = create_site_directory(context) / "downloads"
    directory.mkdir(exist_ok=True)
    return directory
