"""Export tables that do not fit in the main DuckDB file, for the console to fetch on demand.

A stored table is split into chunks that fit --max-file-size. The console attaches them and
recreates the dataset's views on top.
"""

import math
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import TypedDict

from wordlore.dataset.database import quote_identifier, quote_literal
from wordlore.site.downloads.relations import RelationCatalog, list_schemas

TABLES_DIRECTORY = "tables"
#: The maximum that a browser has to fetch and keep in memory for one table.
MAX_FETCH_BYTES = 200_000_000
#: The planned size of a chunk as a fraction of the limit, since row sizes vary.
_FILL_FACTOR = 0.75


class LoadPlan(TypedDict):
    """How the console loads a table. site/assets/sql/engine.js executes it."""

    #: The size in bytes of each file to fetch.
    files: dict[str, int]
    statements: list[str]


def write_table_files(
    catalog: RelationCatalog,
    names: list[str],
    in_database: list[str],
    downloads_directory: Path,
    max_file_bytes: int,
) -> dict[str, LoadPlan]:
    """Write the tables `names`, and return a load plan for each that is small enough to fetch.

    `in_database` lists the tables in the main file, which need no further files.
    """
    directory = downloads_directory / TABLES_DIRECTORY
    available = catalog.resolve_dependencies(in_database)
    write_once = cache(lambda name: _write_chunks(catalog, name, directory, max_file_bytes))
    plans: dict[str, LoadPlan] = {}
    for name in names:
        dependencies = catalog.resolve_dependencies([name])
        missing_tables = [
            dependency
            for dependency, relation in dependencies.items()
            if not relation.view_sql and dependency not in available
        ]
        if catalog.estimate_size(missing_tables) > MAX_FETCH_BYTES:
            continue
        if not all(map(write_once, missing_tables)):
            continue
        statements = [
            f"create schema if not exists {schema}" for schema in list_schemas(dependencies)
        ]
        for dependency, relation in dependencies.items():
            if view_sql := relation.view_sql:
                statements.append(view_sql.replace("CREATE VIEW", "create or replace view", 1))
            elif dependency in available:
                statements.append(
                    f"create or replace view {dependency} as from wordlore.{dependency}"
                )
            else:
                statements += _create_union_statements(dependency, list(write_once(dependency)))
        files = {file: size for table in missing_tables for file, size in write_once(table).items()}
        plans[name] = {"files": files, "statements": statements}
    return plans


def _create_union_statements(name: str, filenames: list[str]) -> list[str]:
    """Return the SQL that attaches `filenames` and creates the view `name` as their union."""
    attach_statements = [
        f"attach if not exists {quote_literal(file)} as {quote_identifier(file)} (read_only)"
        for file in filenames
    ]
    union = " union all ".join(f"from {quote_identifier(file)}.main.chunk" for file in filenames)
    return [*attach_statements, f"create or replace view {name} as {union}"]


def _write_chunks(
    catalog: RelationCatalog, name: str, directory: Path, max_file_bytes: int
) -> dict[str, int]:
    """Write table `name` to `directory`, halving any chunk that exceeds `max_file_bytes`.

    Return the size of each file, or no files if a single row exceeds the limit.
    """
    directory.mkdir(exist_ok=True)
    relation = catalog.get_relation(name)
    count = max(1, math.ceil(catalog.estimate_size([name]) / (max_file_bytes * _FILL_FACTOR)))
    row_ranges = list(pairwise(relation.row_count * index // count for index in range(count + 1)))
    sizes: dict[str, int] = {}
    while row_ranges:
        start, end = row_ranges.pop(0)
        filename = f"{name.replace('.', '-')}-{len(sizes) + 1}.duckdb"
        variables = relation._asdict() | {"start": start, "end": end}
        size = catalog.write_file(directory / filename, "site/table_file", variables)
        if size <= max_file_bytes:
            sizes[filename] = size
        elif end - start > 1:
            row_ranges[:0] = pairwise([start, (start + end) // 2, end])
        else:
            for partial_filename in (*sizes, filename):
                (directory / partial_filename).unlink()
            return {}
    return sizes
