"""Describe the downloads to the pages, from the outputs of the tasks that wrote them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from wordlore.dataset.database import Database
from wordlore.query import datapackage
from wordlore.query.export import ExportFormat
from wordlore.site.downloads.relations import find_referenced_names
from wordlore.site.downloads.table_files import LoadPlan
from wordlore.site.downloads.tasks import DATABASE_FILENAME, FormatsByTable


@dataclass(frozen=True)
class DatabaseDownload:
    """The DuckDB files."""

    #: 0 if the file is not written yet.
    database_size: int
    #: A hash of the files, which the console uses for cache busting.
    database_hash: str
    #: The tables in the main file.
    in_database: list[str]
    #: For each other table, how the console loads it, or None if it cannot.
    load_plans: dict[str, LoadPlan | None]

    @classmethod
    def from_task_value(
        cls, value: Mapping[str, Any] | None, formats: FormatsByTable
    ) -> "DatabaseDownload":
        """If `value` is None, the task was skipped: assume that every table in `formats` fits."""
        return cls(**value) if value else cls(0, "", list(formats), {})

    @property
    def unavailable_tables(self) -> list[str]:
        """The tables that are in none of the site's DuckDB files."""
        return [name for name, plan in self.load_plans.items() if not plan]

    def can_run_query(self, query: str) -> bool:
        return set(self.unavailable_tables).isdisjoint(find_referenced_names(query))


@dataclass(frozen=True)
class TableDownloads:
    """The Parquet and CSV files."""

    #: For each table, the size in bytes of each available format; empty if it is too large for all.
    #: A size is 0 if the file is not written yet.
    sizes: Mapping[str, Mapping[ExportFormat, int]]
    #: The Data Package descriptor of each file that has been written.
    resources: Sequence[datapackage.Resource] = ()

    @classmethod
    def from_resources(
        cls, resources: Mapping[str, list[datapackage.Resource]], formats: FormatsByTable
    ) -> "TableDownloads":
        """If `resources` is empty, the tasks were skipped: assume that every file fits."""
        if not resources:
            return cls({name: dict.fromkeys(formats[name], 0) for name in formats})
        sizes = {
            name: {resource["format"]: resource["bytes"] for resource in resources[name]}
            for name in formats
        }
        return cls(sizes, [resource for name in formats for resource in resources[name]])

    def write_descriptor(self, db: Database, docs_directory: Path) -> None:
        """Write `downloads/datapackage.json` in `docs_directory`, unless there is no table file."""
        if self.resources:
            path = docs_directory / "downloads" / datapackage.DESCRIPTOR_FILENAME
            path.parent.mkdir(exist_ok=True)
            provenance = datapackage.fetch_provenance(db)
            datapackage.write_descriptor(path, [item | provenance for item in self.resources])

    @property
    def link_targets(self) -> list[str]:
        """The site-relative paths of these files and the DuckDB file, to which pages may link."""
        filenames = [
            f"{table}.{file_format}" for table, sizes in self.sizes.items() for file_format in sizes
        ]
        filenames += [DATABASE_FILENAME, datapackage.DESCRIPTOR_FILENAME]
        return [f"downloads/{name}" for name in filenames]
