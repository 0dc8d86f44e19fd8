"""Translate I/O, memory and corruption errors into user-facing errors."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb

from wordlore.core.errors import (
    CorruptDatasetError,
    FileAccessError,
    OutOfMemoryError,
    WordloreError,
)
from wordlore.core.resources import MEGABYTE, ResourceLimits
from wordlore.dataset import duckdb_errors
from wordlore.dataset.storage import get_database_path

#: Windows denies permission to a file that another program has open.
FILE_IN_USE_HINT = "If another program has it open, close it there; or else check its permissions."


@contextmanager
def translate_memory_errors(resources: ResourceLimits, description: str) -> Iterator[None]:
    """If DuckDB runs out of memory, name `description` and suggest a limit with headroom."""
    try:
        yield
    except duckdb.Error as error:
        if duckdb_errors.is_out_of_memory(error):
            resources.require_memory(max(4 * resources.memory, 256 * MEGABYTE), description)
        raise


@contextmanager
def translate_io_errors(dataset: Path, action: str, hint: str) -> Iterator[None]:
    """Raise "Could not `action`: cause. `hint`" for an I/O error while using `dataset`."""
    try:
        yield
    except BrokenPipeError:
        raise
    except (OSError, duckdb.Error) as error:
        if duckdb_errors.is_corruption(error):
            raise create_unreadable_error(get_database_path(dataset), error) from None
        if disk_full_reason := duckdb_errors.get_disk_full_reason(error):
            cause = disk_full_reason
        elif duckdb_errors.is_out_of_memory(error):
            cause, hint = "out of memory", "Try fewer --threads, or a higher --memory-limit."
        elif isinstance(error, OSError) and error.strerror:
            cause = error.strerror + (f" ({error.filename})" if error.filename else "")
            hint = f"{FILE_IN_USE_HINT} {hint}" if isinstance(error, PermissionError) else hint
        elif isinstance(error, OSError | duckdb.IOException):
            cause = str(error).partition("\n")[0]
        else:
            raise
        error_class = OutOfMemoryError if duckdb_errors.is_out_of_memory(error) else FileAccessError
        raise error_class(f"Could not {action}: {cause}. {hint}") from error


@contextmanager
def translate_read_errors(path: Path) -> Iterator[None]:
    """Attribute any DuckDB error, except a failed write, to the database file at `path`."""
    try:
        yield
    except duckdb.Error as error:
        if duckdb_errors.is_write_failure(error):
            raise
        raise create_unreadable_error(path, error) from None


def create_unreadable_error(path: Path, cause: Exception) -> WordloreError:
    """Return an error that says, from `cause`, whether `path` is too new, foreign or corrupt."""
    if duckdb_errors.is_newer_storage_version(cause):
        return WordloreError(
            f"{path} was written by a newer release of Wordlore or DuckDB. "
            "Upgrade Wordlore, or choose another --dataset."
        )
    if isinstance(cause, duckdb.CatalogException | duckdb.BinderException | KeyError | ValueError):
        return WordloreError(
            f"{path} is not a Wordlore dataset. Move it, or choose another --dataset."
        )
    return create_corruption_error(path)


def create_corruption_error(path: Path) -> CorruptDatasetError:
    return CorruptDatasetError(
        f"{path} is corrupt. `wordlore build --force` rebuilds it, and keeps a backup."
    )
