"""`Task`: a node of the build DAG, with its declared inputs and outputs."""

from __future__ import annotations

import sys
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from enum import Enum, auto
from functools import cache
from pathlib import Path
from typing import Any

from wordlore.core import paths
from wordlore.core.hashing import hash_directory, hash_json
from wordlore.core.reporting import Reporter

#: Every task runs SQL templates.
_COMMON_LIBRARIES = ("duckdb", "jinja2")


class DatabaseAccess(Enum):
    """How a task uses the DuckDB instance, whose settings apply to all concurrent tasks."""

    #: It changes no instance-wide setting, and its output is the same at any thread count.
    SHARED = auto()
    #: It has DuckDB write files, whose bytes are reproducible only while `threads` is 1.
    SINGLE_THREADED = auto()
    #: It changes `threads`, `memory_limit` or another instance-wide setting, so it runs alone.
    EXCLUSIVE = auto()
    #: It is `SHARED` if memory is plentiful. Otherwise it is `EXCLUSIVE`, and may lower `threads`.
    #: `ResourceLimits.concurrent_tasks` is then 1.
    ADAPTIVE = auto()


@dataclass(frozen=True, eq=False)
class Task:
    """A unit of work that runs only if its cache key changed or one of its outputs is missing.

    `--help` imports every declaration, so the functions given here import slow modules locally.
    """

    name: str
    #: Called with a `TaskContext` and the stage's options. It may return a JSON-serialisable
    #: output for its dependents; the default is a hash of its cache key. If the output is
    #: unchanged, the dependents are not rerun (early cutoff).
    run: Callable[[Any, Any], object]
    #: The tasks whose outputs are its inputs.
    dependencies: tuple[Task, ...] = ()
    _: KW_ONLY

    # The rest of the cache key.
    #: The options of its stage that it reads. None means all of them.
    option_names: tuple[str, ...] | None = None
    #: The options of other stages that it reads, by their names in `build`.
    upstream_option_names: tuple[str, ...] = ()
    #: Given the `Database` and the stage's options, returns an input that no task produces.
    #: It is called whenever the task is planned.
    read_external_input: Callable[[Any, Any], object] | None = None
    #: The bundled directories whose contents determine its output.
    code_directories: tuple[Path, ...] = (paths.PACKAGE, paths.SQL, paths.RAW_DATA)
    #: The distributions whose versions can change its output, besides `_COMMON_LIBRARIES`.
    libraries: tuple[str, ...] = ()

    # Outputs.
    #: The tables, views and macros that it creates in the schema `main`. If the alphabet is
    #: encoded, its default schema is `encoded`, and the executor adds decoding views in `main`.
    public_relations: tuple[str, ...] = ()
    #: Glob patterns for the tables and views that it creates in the schema `<stage>_work`.
    work_relations: tuple[str, ...] = ()
    #: Glob patterns for its tables in the schema `internal`, which outlive a rerun and a release.
    #: See `TaskContext.cache_relation`.
    persistent_relations: tuple[str, ...] = ()
    #: Its outputs are the files that it writes in `TaskContext.staging_directory`.
    writes_files: bool = False
    #: If only its inputs changed, its previous tables or files are kept for it to update.
    is_incremental: bool = False

    # Scheduling. None of these fields is in the cache key.
    #: Tasks that must finish first, although their outputs do not affect this task's.
    order_only_dependencies: tuple[Task, ...] = ()
    #: It starts only after every table is built and checked, and the database is reopened.
    runs_after_checks: bool = False
    database_access: DatabaseAccess = DatabaseAccess.SHARED
    #: Its approximate CPU seconds on the default list. The longest path of these starts first.
    estimated_seconds: float = 0
    #: It spends most of its time in Python, so it overlaps best with tasks that do not.
    is_gil_bound: bool = False
    #: It allocates memory that only process exit frees, so low-memory mode isolates it.
    runs_in_subprocess: bool = False
    #: Fills the cache of its Numba kernels. A subprocess calls this while earlier tasks run.
    compile_kernels: Callable[[Reporter], None] | None = None

    @property
    def code_hash(self) -> str:
        """A hash of its code and declared relations: a new table invalidates older records."""
        directory_hashes = [hash_directory(str(directory)) for directory in self.code_directories]
        return hash_json([directory_hashes, self.public_relations, self.work_relations])

    def get_library_versions(self) -> dict[str, str | None]:
        """Return versions by distribution name. Python's determines the Unicode database."""
        versions = {name: read_version(name) for name in (*_COMMON_LIBRARIES, *self.libraries)}
        return {"Python": f"{sys.version_info.major}.{sys.version_info.minor}", **versions}


@cache
def read_version(distribution: str) -> str | None:
    """Return the version of `distribution` without importing it, or None if it is not installed."""
    from importlib import metadata  # Slow to import, and `--help` loads this module.

    try:
        return metadata.version(distribution)
    except metadata.PackageNotFoundError:
        return None
