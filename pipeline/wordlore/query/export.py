"""Export public tables as Parquet or CSV files, into a directory that may contain user files."""

import json
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from wordlore.core.errors import FileAccessError, UsageError
from wordlore.core.formatting import format_list
from wordlore.core.version import __version__
from wordlore.dataset import atomic_replace, storage
from wordlore.dataset.catalog import TableSchema, list_public_tables
from wordlore.dataset.connect import create_missing_stage_error
from wordlore.dataset.database import Database, quote_identifier, quote_literal
from wordlore.dataset.manifest import (
    EXPORT_MANIFEST,
    Manifest,
    compute_sha256,
    is_generated,
    read_manifest,
    write_manifest,
)
from wordlore.dataset.temp_directories import create_temp_directory
from wordlore.query.datapackage import (
    DESCRIPTOR_FILENAME,
    Resource,
    describe_file,
    fetch_provenance,
    read_intact_resources,
    write_descriptor,
)
from wordlore.query.session import open_session
from wordlore.tasks.stage import AnyStage, RunSettings

ExportFormat = Literal["parquet", "csv"]


def export_table(
    db: Database,
    table: TableSchema,
    path: Path,
    format: ExportFormat,
    *,
    escape_formulas: bool = True,
    sort_key: Sequence[str] = (),
    parquet_source: Path | None = None,
) -> Resource:
    """Write `table` to `path`, and return the file's Data Package descriptor.

    Rows are sorted by the columns `sort_key`, which must be unique, or else by all columns from
    left to right, so the same rows always give the same bytes. The sort spills to disk, so call
    `db.set_resource_limits` first. It uses one thread: with more, row group boundaries would depend
    on the division of work between threads, and the export would need more memory.
    `parquet_source` is an export of the same table to convert, which saves computing and sorting
    its rows again. `escape_formulas` applies only to CSV.
    """
    db.use_decoded_relations()
    if format == "csv":
        db.run("query/escape_formula")
    if parquet_source:
        rows = f"from read_parquet({_quote_path(parquet_source)}, hive_partitioning = false)"
    else:
        rows = _format_sorted_query(table, sort_key)
    variables = {
        "path": _quote_path(path),
        "metadata": _format_parquet_metadata(table),
        "projection": _format_csv_projection(table) if escape_formulas else "*",
        "rows": rows,
    }
    with db.use_single_thread():
        row_count = db.fetch_value(f"export/table:{format}", variables)
    return describe_file(path, format, table, row_count, escape_formulas=escape_formulas)


def export_tables(
    run: RunSettings,
    stages: Sequence[AnyStage],
    directory: Path,
    format: ExportFormat,
    requested_tables: Sequence[str] = (),
    *,
    escape_formulas: bool = True,
) -> list[Path]:
    """Write `requested_tables`, or all public tables, to `directory`, and return their paths.

    The descriptor `datapackage.json` lists them, and the intact files of earlier exports. Either
    all files are published or none is.
    """
    with (
        open_session(run, f"export to {directory}") as db,
        create_temp_directory(directory) as staging,
        create_temp_directory(storage.get_duckdb_safe_path(directory)) as duckdb_directory,
    ):
        selected_tables = _select_tables(db, stages, requested_tables)
        tables = {f"{table.name}.{format}": table for table in selected_tables}
        filenames = [*tables, DESCRIPTOR_FILENAME]
        manifest = _read_export_manifest(directory)
        _require_replaceable(directory, filenames, manifest)
        resources, provenance = [], fetch_provenance(db)
        with run.reporter.track_progress("export", len(tables)) as advance:
            for filename, table in tables.items():
                path = duckdb_directory / filename
                resource = export_table(db, table, path, format, escape_formulas=escape_formulas)
                resources.append(resource | provenance)
                shutil.move(path, staging / filename)
                advance(1)
        _require_replaceable(directory, filenames, manifest)  # An export can take minutes.
        stale_filenames = [
            filename
            for filename in sorted(manifest.keys() - tables.keys())
            if not requested_tables and filename.endswith(f".{format}")
        ]
        resources += read_intact_resources(
            directory / DESCRIPTOR_FILENAME, excluded_paths={*tables, *stale_filenames}
        )
        write_descriptor(staging / DESCRIPTOR_FILENAME, resources)
        _publish_files(staging, directory, filenames, manifest)
        _remove_stale_files(run, directory, stale_filenames, manifest)
        for stage in stages:
            if any(table.name in stage.public_relations for table in selected_tables):
                for warning in stage.get_export_warnings(db):
                    run.reporter.warn(warning)
    return [directory / filename for filename in tables]


def _quote_path(path: Path) -> str:
    return quote_literal(path.resolve().as_posix())


def _format_csv_projection(table: TableSchema) -> str:
    """Return a select list that escapes the text columns. The macro is slow to plan."""
    names = [quote_identifier(column.name) for column in table.columns]
    return ", ".join(
        f"escape_formula({name}) as {name}" if "VARCHAR" in column.type else name
        for name, column in zip(names, table.columns, strict=True)
    )


def _format_sorted_query(table: TableSchema, sort_key: Sequence[str]) -> str:
    """Return a query for the sorted rows of `table`.

    They are materialised first, because a view may be a union. DuckDB sorts each branch of a union
    separately, and cannot spill a branch that fitted in memory when a later one does not.
    """
    # Within a small memory limit, DuckDB can sort a list column only if it is part of the key.
    list_columns = [column.name for column in table.columns if column.type.endswith("[]")]
    order = ", ".join(map(quote_identifier, [*sort_key, *list_columns])) if sort_key else "all"
    source = quote_identifier(table.name)
    return f"with unsorted as materialized (from {source}) from unsorted order by {order}"


def _format_parquet_metadata(table: TableSchema) -> str:
    """Return the key-value metadata of `table` as the entries of a SQL struct literal."""
    descriptions = {column.name: column.description or "" for column in table.columns}
    metadata = {
        "wordlore_version": __version__,
        "table": table.name,
        "description": table.description or "",
        "column_descriptions": json.dumps(descriptions),
    }
    return ", ".join(
        f"{quote_literal(key)}: {quote_literal(value)}" for key, value in metadata.items()
    )


def _read_export_manifest(directory: Path) -> Manifest:
    """Return the manifest's entries that have a hash and name a file directly in `directory`."""
    return {
        filename: hashes
        for filename, hashes in read_manifest(directory / EXPORT_MANIFEST).items()
        if hashes and filename == Path(filename).name
    }


def _publish_files(
    staging: Path, directory: Path, filenames: list[str], manifest: Manifest
) -> None:
    """Move `filenames` from `staging` to `directory`, and add them to the stored `manifest`."""
    entries = dict(manifest)
    # Record the old hash too, so that either version is recognised after a crash in `publish`.
    for filename in filenames:
        versions = [path for path in (staging / filename, directory / filename) if path.exists()]
        entries[filename] = sorted(set(map(compute_sha256, versions)))
    write_manifest(staging / EXPORT_MANIFEST, entries)
    atomic_replace.publish(staging, directory, [EXPORT_MANIFEST, *filenames])


def _select_tables(
    db: Database, stages: Sequence[AnyStage], requested: Sequence[str]
) -> list[TableSchema]:
    """Return the public tables in `requested`, whose items may be comma-separated, or else all."""
    available = {table.name: table for table in list_public_tables(db, stages)}
    names = [name.strip().lower() for argument in requested for name in argument.split(",")]
    for name in names:
        if name not in available:
            for stage in stages:
                if name in stage.public_relations and not db.is_stage_built(stage.name):
                    raise create_missing_stage_error(stage)
            raise UsageError(
                f"Table {name!r} does not exist. The tables are {format_list(list(available))}."
            )
    return [table for name, table in available.items() if name in names or not names]


def _require_replaceable(directory: Path, filenames: list[str], manifest: Manifest) -> None:
    """Raise an error if one of `filenames` exists in `directory` and does not match `manifest`."""
    for path in (directory / filename for filename in filenames):
        if (path.exists() or path.is_symlink()) and not is_generated(
            directory, path.name, manifest
        ):
            raise FileAccessError(
                f"Cannot overwrite {path}: Wordlore did not write it, or it was modified after the "
                "export. Move it, or export to another directory."
            )


def _remove_stale_files(
    run: RunSettings, directory: Path, filenames: list[str], manifest: Manifest
) -> None:
    """Delete the unmodified `filenames`, which could be mistaken for current tables."""
    for filename in filenames:
        if is_generated(directory, filename, manifest):
            (directory / filename).unlink()
            run.reporter.note(f"Removed {directory / filename}: its table no longer exists.")
