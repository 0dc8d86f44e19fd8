"""File-level operations on the DuckDB file: paths, attaching, copying and compaction."""

import os
import re
import shutil
import tempfile
import uuid
from contextlib import suppress
from pathlib import Path

import duckdb

from wordlore.core.errors import FileAccessError
from wordlore.dataset import duckdb_errors
from wordlore.dataset.database import Database, quote_identifier, quote_literal

#: The oldest DuckDB whose clients can open the file.
STORAGE_VERSION = "v1.4.0"
#: The file is not compacted for fewer free bytes than this.
_MIN_RECLAIMED_BYTES = 8 * 2**20
_COPY_ATTEMPTS = 5

#: The size and modification time of a database file and of its WAL. Any write changes it.
Signature = tuple[tuple[int, int] | None, ...]


def get_database_path(dataset: Path) -> Path:
    return dataset / "wordlore.duckdb"


def resolve_database_path(dataset: Path) -> Path:
    """Return the database file for `dataset`, which is a directory or the file itself."""
    return dataset if dataset.is_file() else get_database_path(dataset)


def get_wal_path(database: Path) -> Path:
    """Return the path of the write-ahead log (WAL) of `database`."""
    return database.with_name(database.name + ".wal")


def get_duckdb_safe_path(path: Path) -> Path | None:
    """Return `path`, or None if DuckDB would misparse it and TMPDIR must be used instead.

    DuckDB parses `?` as the start of a URL query and `\\` as a separator, and requires UTF-8.
    """
    return None if re.search(r"[?\\\ud800-\udfff]", path.resolve().as_posix()) else path


def create_connection() -> duckdb.DuckDBPyConnection:
    """Return a connection to an empty in-memory database, to which files are attached.

    `duckdb.connect(path)` caches its instance, and would keep serving a file that a build has
    replaced. ATTACH always reopens the file.
    """
    # DuckDB creates this directory only if a query spills, and removes it on close.
    spill_directory = Path(tempfile.gettempdir(), f"wordlore-spill-{uuid.uuid4().hex}").as_posix()
    connection = duckdb.connect(
        config={"temp_directory": spill_directory, "autoinstall_known_extensions": False}
    )
    connection.execute("set enable_progress_bar = false")
    return connection


def attach_file(
    db: Database,
    file: Path,
    name: str,
    *,
    is_writable: bool = False,
    version: str = STORAGE_VERSION,
) -> None:
    mode = f"storage_version {quote_literal(version)}" if is_writable else "read_only"
    path = quote_literal(file.resolve().as_posix())
    db.connection.execute(f"attach {path} as {quote_identifier(name)} (type duckdb, {mode})")


def attach_copy(db: Database, copy: Path, name: str, *, is_writable: bool = False) -> bool:
    """Attach `copy` as `name`. Return whether a WAL of another file had to be discarded.

    A client that still has a replaced file open writes its WAL beside the new one.
    """
    try:
        attach_file(db, copy, name, is_writable=is_writable)
    except duckdb.IOException as error:
        if not duckdb_errors.is_foreign_wal(error):
            raise
        get_wal_path(copy).unlink()
        attach_file(db, copy, name, is_writable=is_writable)
        return True
    return False


def get_file_signature(database: Path) -> Signature:
    def stat_file(file: Path) -> tuple[int, int] | None:
        with suppress(FileNotFoundError):
            status = file.stat()
            return status.st_size, status.st_mtime_ns
        return None

    return stat_file(database), stat_file(get_wal_path(database))


def copy_database(source: Path, target: Path) -> Signature:
    """Copy a consistent snapshot of `source` and its WAL to `target`, and return its signature."""
    for _ in range(_COPY_ATTEMPTS):
        before = get_file_signature(source)
        shutil.copyfile(source, target)
        get_wal_path(target).unlink(missing_ok=True)
        with suppress(FileNotFoundError):
            shutil.copyfile(get_wal_path(source), get_wal_path(target))
        if get_file_signature(source) == before:
            return before
    raise FileAccessError(f"Another program keeps writing to {source}. Try again when it is done.")


def try_flush(file: Path) -> None:
    """Flush `file` to disk, unless it is missing or, as Windows does for an open one, locked."""
    with suppress(FileNotFoundError, PermissionError), file.open("r+b") as stream:
        os.fsync(stream.fileno())


def is_open_for_writing(db: Database, database: Path) -> bool:
    """Return whether another process holds DuckDB's write lock on `database`."""
    try:
        attach_file(db, database, "probe")
    except duckdb.Error as error:
        return duckdb_errors.is_lock_conflict(error)
    return False


def is_truncated(db: Database) -> bool:
    """Return whether the default database references blocks past the end of its file.

    DuckDB detects that only on a read. An intact file may lack trailing free blocks, so a short
    file has each table's blocks checked.
    """
    name, blocks, block_size = db.fetch_rows("dataset/blocks")[0]
    file = Path(name)
    stored_blocks = file.stat().st_size // block_size
    if stored_blocks >= blocks or get_wal_path(file).exists():
        return False
    tables = [table for (table,) in db.fetch_rows("dataset/blocks:tables")]
    return any(
        db.fetch_value("dataset/blocks:is_past", table=table, blocks=stored_blocks)
        for table in tables
    )


def pad_to_block_count(db: Database, file: Path) -> None:
    """Extend the closed `file` to its number of blocks, so that `is_truncated` takes its fast path.

    The file is reopened on `db`, since its writer can report fewer blocks than its readers do.
    """
    attach_file(db, file, "padded")
    db.connection.execute("use padded")
    _, blocks, block_size = db.fetch_rows("dataset/blocks")[0]
    db.connection.execute("use memory; detach padded")
    size = file.stat().st_size
    if size // block_size < blocks:
        os.truncate(file, blocks * block_size + size % block_size)


def compact(db: Database, target: Path) -> bool:
    """If the database is mostly free space, write a compact copy to `target` and return True.

    DuckDB reuses the blocks of a dropped table, but shrinks a file only from its end.
    """
    used, free = db.fetch_rows("dataset/blocks:space")[0]
    if free <= max(used, _MIN_RECLAIMED_BYTES):
        return False
    try:
        attach_file(db, target, "compacted", is_writable=True)
        db.run("dataset/compact")
    except duckdb.Error:
        return False  # The disk is full, or a user table cannot be copied. Stay uncompacted.
    return True
