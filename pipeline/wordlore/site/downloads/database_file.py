"""Export the public tables as one DuckDB file.

Views stay views, which keeps the file small. A small view is materialised only if the large table
that it reads does not fit.
"""

from pathlib import Path

from wordlore.dataset.catalog import TableSchema
from wordlore.dataset.database import Database
from wordlore.games.registry import TABLE_STAGES
from wordlore.site.downloads.relations import RelationCatalog, list_schemas

#: Rows are seldom larger. If the tables fit at this size, they are written without an estimate.
_PESSIMISTIC_BYTES_PER_ROW = 40
#: A size estimate can be too high by this factor.
_ESTIMATE_TOLERANCE = 1.15


def write_database(
    db: Database,
    catalog: RelationCatalog,
    tables: list[TableSchema],
    work_tables: list[str],
    path: Path,
    max_bytes: int,
) -> list[str]:
    """Write the `work_tables` and `tables` that fit in `max_bytes` to `path`, and return them."""
    public_names = [name for stage in TABLE_STAGES for name in stage.public_relations]
    macros = db.fetch_rows("site/database_file:macros", names=public_names)

    def is_clearly_too_large(names: list[str]) -> bool:
        if catalog.count_stored_rows(names) * _PESSIMISTIC_BYTES_PER_ROW <= max_bytes:
            return False
        return catalog.estimate_size(names) > max_bytes * _ESTIMATE_TOLERANCE

    def write_tables(names: list[str]) -> int:
        relations = catalog.resolve_dependencies(names)
        variables = {
            "tables": [table for table in tables if table.name in names],
            "relations": relations,
            "macros": macros,
            "schemas": list_schemas(relations),
        }
        return catalog.write_file(path, "site/database_file", variables)

    def sort_by_row_count(names: list[str]) -> list[str]:
        exportable = (name for name in names if name in catalog)
        return sorted(exportable, key=lambda name: catalog.count_stored_rows([name]))

    # Tables are dropped from the end. Work tables go first, as no other file can hold them.
    included = [name for name in sort_by_row_count(work_tables) if not is_clearly_too_large([name])]
    work_table_count = len(included)
    included += sort_by_row_count([table.name for table in tables])
    while is_clearly_too_large(included) or (write_tables(included) > max_bytes and included):
        if not catalog.try_materialise_view(included[-1]):
            included.pop()
        included[work_table_count:] = sort_by_row_count(included[work_table_count:])
    return included
