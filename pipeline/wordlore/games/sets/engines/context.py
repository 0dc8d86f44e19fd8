"""The resources of a search, and the DuckDB settings that enforce `--memory-limit` on it."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import duckdb

from wordlore.core.reporting import Reporter
from wordlore.core.resources import DEFAULT_MEMORY, MEGABYTE, ResourceLimits
from wordlore.dataset.database import Database
from wordlore.dataset.errors import translate_memory_errors
from wordlore.games.sets.options import SetsOptions

#: DuckDB does not track all of its allocations. Its own limit is therefore this fraction of
#: `--memory-limit`, less if needed to leave this many bytes of headroom.
_TRACKED_FRACTION, _MIN_HEADROOM_BYTES = 0.75, 16 * MEGABYTE
#: The smallest DuckDB limit for a statement that cannot be partitioned.
_MIN_UNPARTITIONED_BYTES = 24 * MEGABYTE


@dataclass(frozen=True)
class SearchContext:
    """The selected engine and the resources that it may use."""

    engine: str
    db: Database
    reporter: Reporter
    thread_count: int
    #: DuckDB's memory limit.
    memory_bytes: int
    temp_directory: Path


@contextmanager
def open_search_context(
    db: Database,
    reporter: Reporter,
    limits: ResourceLimits,
    temp_directory: Path,
    options: SetsOptions,
) -> Iterator[SearchContext]:
    """Configure `db` for a search within `limits`, and translate out-of-memory errors."""
    total_bytes = limits.memory
    duckdb_bytes = min(int(total_bytes * _TRACKED_FRACTION), total_bytes - _MIN_HEADROOM_BYTES)
    if total_bytes < DEFAULT_MEMORY and options.engine == "memory":
        reporter.note("--memory-limit applies to DuckDB, but not to the arrays of --engine memory.")
    db.set_resource_limits(limits, temp_directory / "spill")
    # A join that does not fit is retried in partitions, which is faster than spilling.
    db.set_session_limits(operator_memory_limit=total_bytes)
    _set_memory_limit(db, duckdb_bytes)
    db.run("sets/search_settings")
    with translate_memory_errors(limits, "the sets stage"):
        yield SearchContext(
            options.engine, db, reporter, limits.threads, duckdb_bytes, temp_directory
        )
    db.run("sets/search_settings:reset")


@contextmanager
def raise_memory_limit(context: SearchContext) -> Iterator[None]:
    """Temporarily raise a very low memory limit, for a statement that cannot be partitioned."""
    _set_memory_limit(context.db, max(context.memory_bytes, _MIN_UNPARTITIONED_BYTES))
    yield
    _set_memory_limit(context.db, context.memory_bytes)


def _set_memory_limit(db: Database, memory_bytes: int) -> None:
    """Set DuckDB's limit to `memory_bytes`.

    DuckDB caches blocks until it reaches its limit. In low-memory mode, setting a tiny limit
    first evicts them.
    """
    with suppress(duckdb.OutOfMemoryException):
        if db.resources.is_low_memory:
            db.connection.execute("set memory_limit = '1MB'")
    db.connection.execute(f"set memory_limit = '{memory_bytes}B'")
