"""Describe the dataset's tables and views for export: their dependencies, rows and sizes."""

import math
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from wordlore.dataset.database import Database, Variables
from wordlore.dataset.decoding_views import format_projection
from wordlore.dataset.storage import attach_file

#: Later versions write a random number to the file, so equal tables would give different bytes.
_STORAGE_VERSION = "v1.3.0"
#: Two DuckDB row groups. Writing a table of up to this size is faster than estimating its size.
_SAMPLE_ROWS = 245_760
#: Sorting a `sets_work` table with more rows takes too long.
_MAX_SORTED_SET_ROWS = 250_000
#: A view with more rows is never materialised, so counting can stop here.
_MAX_MATERIALISED_ROWS = 5_000_000


def find_referenced_names(sql: str) -> list[str]:
    """Return the relation names that Wordlore's own `sql` may read, including names of CTEs."""
    code = re.sub(r"'[^']*'|--.*", "", sql)
    names = re.findall(r"\b\w+_work\.\w+|(?:(?<=from )|(?<=join ))[\w.]+", code, re.IGNORECASE)
    return [name.removeprefix("main.") for name in names]


def list_schemas(names: Iterable[str]) -> list[str]:
    """Return the sorted schemas of the schema-qualified relations in `names`."""
    return sorted({name.partition(".")[0] for name in names if "." in name})


class Relation(NamedTuple):
    #: The CREATE VIEW statement, or None if the relation is exported as a table.
    view_sql: str | None
    #: The number of stored rows; 0 for a view.
    row_count: int
    #: The qualified name to copy rows from: the relation, or the temporary view that shadows it.
    source: str
    #: Whether row order depends on the build history, so that a reproducible copy must sort.
    needs_sorting: bool


class RelationCatalog:
    def __init__(self, db: Database, directory: Path) -> None:
        """Size estimates write a temporary sample file in `directory`."""
        self._db, self._sample_path = db, directory / "sample.duckdb"
        rows = db.fetch_rows("site/database_file:relations")
        self._definitions = {name: (view_sql, source) for name, view_sql, source in rows}
        self._relations: dict[str, Relation] = {}
        self._estimated_sizes: dict[str, int] = {}

    def __contains__(self, name: str) -> bool:
        return name in self._definitions

    def get_relation(self, name: str) -> Relation:
        if name not in self._relations:
            self._relations[name] = self._load_relation(name)
        return self._relations[name]

    def _load_relation(self, name: str) -> Relation:
        view_sql, source = self._definitions[name]
        row_count = 0 if view_sql else self._db.fetch_value("site/row_count", table_name=source)
        # Work tables and shadowing views have no stable order.
        is_unordered = name == "words" or "." in name or source.startswith("temp.")
        is_too_large = name.startswith("sets_work.") and row_count > _MAX_SORTED_SET_ROWS
        return Relation(view_sql, row_count, source, is_unordered and not is_too_large)

    def try_materialise_view(self, name: str) -> bool:
        """Export view `name` as a table if it has at most half the rows of its dependencies.

        Return whether it was converted.
        """
        relation = self.get_relation(name)
        if not relation.view_sql:
            return False
        max_rows = min(self.count_stored_rows([name]) // 2, _MAX_MATERIALISED_ROWS)
        row_count = self._db.fetch_value(
            "site/row_count:capped", table_name=relation.source, max_rows=max_rows + 1
        )
        if row_count > max_rows:
            return False
        self._relations[name] = Relation(None, row_count, relation.source, needs_sorting=True)
        return True

    def materialise_decoded(self, names: Iterable[str]) -> None:
        """Export the relations `names` as decoded tables, because their views read encoded ones.

        A relation with too many rows to decode is removed from the catalog.
        """
        for name in names:
            _, source = self._definitions[name]
            row_count = self._db.fetch_value(
                "site/row_count:capped", table_name=source, max_rows=_MAX_MATERIALISED_ROWS + 1
            )
            if row_count > _MAX_MATERIALISED_ROWS:
                del self._definitions[name]
                continue
            if "." in name:  # Unlike a public relation, a work table has no decoding view.
                columns = self._db.fetch_dicts("site/database_file:columns", table_name=source)
                source = f"(select {format_projection(columns)} from {source})"
            self._relations[name] = Relation(None, row_count, source, needs_sorting=True)

    def resolve_dependencies(self, names: Iterable[str]) -> dict[str, Relation]:
        """Return the relations `names` and their transitive dependencies, in topological order."""
        return {
            dependency: self.get_relation(dependency)
            for name in names
            for dependency in self._walk_dependencies(name)
        }

    def _walk_dependencies(self, name: str) -> Iterator[str]:
        for dependency in find_referenced_names(self.get_relation(name).view_sql or ""):
            if dependency in self and dependency != name:
                yield from self._walk_dependencies(dependency)
        yield name

    def count_stored_rows(self, names: Iterable[str]) -> int:
        """Return the number of rows stored in `names` and their dependencies."""
        return sum(relation.row_count for relation in self.resolve_dependencies(names).values())

    def estimate_size(self, names: Iterable[str]) -> int:
        """Return the estimated file bytes of the large tables in `names` and their dependencies.

        The estimate comes from a sample. Counting the dataset's blocks would be faster, but that
        count depends on the build history, and equal results must give an identical site.
        """
        large_tables = {
            name: relation
            for name, relation in self.resolve_dependencies(names).items()
            if relation.row_count > _SAMPLE_ROWS
        }
        for name in large_tables.keys() - self._estimated_sizes.keys():
            step = math.ceil(large_tables[name].row_count / _SAMPLE_ROWS)
            variables = large_tables[name]._asdict() | {"step": step}
            sample_bytes = self.write_file(self._sample_path, "site/table_file:sample", variables)
            self._estimated_sizes[name] = step * sample_bytes
            self._sample_path.unlink()
        return sum(self._estimated_sizes[name] for name in large_tables)

    def write_file(self, path: Path, script: str, variables: Variables) -> int:
        """Attach a new database at `path` as `download`, run `script`, and return the file size.

        `script` must force a checkpoint. Another task's catalog query can keep the file open after
        `detach`, and the rows would then still be in the write-ahead log.
        """
        path.unlink(missing_ok=True)
        attach_file(self._db, path, "download", is_writable=True, version=_STORAGE_VERSION)
        with self._db.use_single_thread():  # Makes the bytes reproducible.
            self._db.run(script, variables)
        return path.stat().st_size
