"""Read the schema of the public tables, with the descriptions from `COMMENT ON`."""

from collections.abc import Sequence
from dataclasses import dataclass

from wordlore.core.protocols import StageInfo
from wordlore.dataset.database import Database


@dataclass(frozen=True)
class ColumnSchema:
    name: str
    type: str
    description: str | None


@dataclass(frozen=True)
class TableSchema:
    name: str
    description: str | None
    columns: list[ColumnSchema]


def list_public_tables(db: Database, stages: Sequence[StageInfo]) -> list[TableSchema]:
    """Return the public tables and views that exist in `db`, in the order of `stages`."""
    names = [name for stage in stages for name in stage.public_relations] + ["settings"]
    return fetch_table_schemas(db, names)


def fetch_table_schemas(db: Database, names: list[str]) -> list[TableSchema]:
    """Return the schemas of the tables and views in `names` that exist, in that order."""
    descriptions = dict(db.fetch_rows("dataset/public_tables"))
    tables = {
        name: TableSchema(name, descriptions[name], []) for name in names if name in descriptions
    }
    for name, *column in db.fetch_rows("dataset/public_tables:columns"):
        if name in tables:
            tables[name].columns.append(ColumnSchema(*column))
    return list(tables.values())
