"""Classify DuckDB's exceptions. Most causes can be identified only by the message text."""

import re

import duckdb

_CORRUPTION_PATTERN = re.compile(
    r"Corrupt database file|Could not read enough bytes from file .*\.duckdb"
)
#: DuckDB embeds the operating system's message in several exception types.
_DISK_FULL_PATTERN = re.compile("No space left on device|File too large|Disk quota exceeded")


def is_corruption(error: object) -> bool:
    """Return whether `error` is a corrupt block, which DuckDB detects only when it reads one."""
    return isinstance(error, duckdb.Error) and bool(_CORRUPTION_PATTERN.search(str(error)))


def is_query_error(error: duckdb.Error) -> bool:
    """Return whether the SQL caused `error`, as opposed to a corrupt dataset or an interrupt."""
    return not (is_corruption(error) or isinstance(error, duckdb.InterruptException))


def is_out_of_memory(error: Exception) -> bool:
    """Return whether `error` is due to the memory limit. A commit raises a transaction error."""
    is_at_commit = isinstance(error, duckdb.TransactionException) and " used)" in str(error)
    return is_at_commit or (
        isinstance(error, duckdb.OutOfMemoryException) and not get_disk_full_reason(error)
    )


def get_disk_full_reason(error: Exception) -> str | None:
    """Return a short reason if `error` is due to a lack of disk space, or else None."""
    if match := _DISK_FULL_PATTERN.search(str(error)):
        return match[0]
    return "No space left for temporary files" if "max_temp_directory_size" in str(error) else None


def is_write_failure(error: Exception) -> bool:
    return "Could not write" in str(error)


def is_newer_storage_version(error: Exception) -> bool:
    return bool(re.search("(newer|different) version of DuckDB", str(error)))


def is_foreign_wal(error: Exception) -> bool:
    """Return whether `error` reports a write-ahead log that belongs to another database file."""
    return bool(re.search("This WAL was created for|WAL does not match", str(error)))


def is_lock_conflict(error: Exception) -> bool:
    return bool(re.search("Conflicting lock|already open", str(error)))
