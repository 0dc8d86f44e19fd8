"""Open a dataset read-only."""

import re
from collections.abc import Sequence
from pathlib import Path

import duckdb

from wordlore.core.errors import (
    DatasetNotFoundError,
    FileAccessError,
    StageNotBuiltError,
    UsageError,
    WordloreError,
)
from wordlore.core.protocols import StageInfo
from wordlore.dataset import duckdb_errors, schema, storage
from wordlore.dataset.database import Database, quote_identifier
from wordlore.dataset.errors import (
    FILE_IN_USE_HINT,
    create_corruption_error,
    create_unreadable_error,
    translate_read_errors,
)
from wordlore.dataset.storage import create_connection, get_database_path


class _ReadOnlyDatabase(Database):
    """Translates corruption errors on exit, since any query in a `with` block can raise one."""

    def __init__(self, dataset: Path) -> None:
        super().__init__(create_connection())
        self._dataset = dataset

    def __exit__(self, *exception_info: object) -> None:
        super().__exit__()
        if any(map(duckdb_errors.is_corruption, exception_info)):
            raise create_corruption_error(storage.resolve_database_path(self._dataset)) from None


def open_dataset(dataset: Path, *required_stages: StageInfo) -> Database:
    """Open `dataset` read-only. Raise WordloreError if any of `required_stages` is not built."""
    db = _ReadOnlyDatabase(dataset)
    try:
        attach(db, dataset, "wordlore")
        # With no other database attached, new cursors also default to the dataset.
        db.connection.execute("detach memory")
        for stage in required_stages:
            if not db.is_stage_built(stage.name):
                raise create_missing_stage_error(stage)
    except BaseException:
        db.connection.close()
        raise
    return db


def attach(db: Database, dataset: Path, name: str) -> int:
    """Attach `dataset` (a directory or file) read-only as `name`, and make it the default.

    Return the file's format version. An older format is attached through a migrated copy.
    """
    try:
        path = storage.resolve_database_path(dataset)
        path.open("rb").close()
    except (FileNotFoundError, NotADirectoryError):
        raise create_missing_dataset_error(dataset) from None
    except OSError as error:
        hint = (
            FILE_IN_USE_HINT if isinstance(error, PermissionError) else "Choose another --dataset."
        )
        raise FileAccessError(f"Cannot read {error.filename}: {error.strerror}. {hint}") from None
    is_in_place = storage.get_duckdb_safe_path(path) and _attach_in_place(db, path, name)
    version = schema.FORMAT_VERSION if is_in_place else _attach_private_copy(db, path, name)
    db.load_alphabet(name)
    return version


def attach_others(db: Database, others: Sequence[tuple[str, Path]]) -> None:
    """Attach each (name, dataset) pair of `others` read-only, validating the user's names."""
    reserved_names = {"wordlore", "main", "memory", "system", "temp", "internal"}
    for name, dataset in others:
        if (
            not re.fullmatch(r"[^\W\d]\w*", name)
            or name.lower() in reserved_names
            or name.endswith("_work")
        ):
            raise UsageError(f"A dataset cannot be attached as {name!r}. Choose another name.")
        if not storage.resolve_database_path(dataset).exists():
            raise DatasetNotFoundError(
                f"There is no dataset in {dataset} to attach. Check the path."
            )
        reserved_names.add(name.lower())
        attach(db, dataset, name)
    db.use_database("wordlore")


def _attach_in_place(db: Database, path: Path, name: str) -> bool:
    try:
        storage.attach_file(db, path, name)
    except duckdb.Error:
        return False
    ((previous,),) = db.connection.execute("select current_database()").fetchall()
    if _use_and_validate(db, name, path) == schema.FORMAT_VERSION:
        return True
    db.connection.execute(f"use {quote_identifier(previous)}; detach {quote_identifier(name)}")
    return False


def _attach_private_copy(db: Database, path: Path, name: str) -> int:
    """Attach a temporary copy of `path`, and return the original's format version.

    This handles a locked file, a foreign WAL, an older format or a path that DuckDB misparses.
    """
    # Imported lazily: most readers take no lock.
    from wordlore.dataset.temp_directories import create_temp_directory

    with create_temp_directory() as directory:  # An open file outlives its directory.
        copy = get_database_path(directory)
        try:
            storage.copy_database(path, copy)
            with Database(create_connection()) as writable:
                storage.attach_copy(writable, copy, "wordlore", is_writable=True)
                version = _use_and_validate(writable, "wordlore", path)
                schema.upgrade(writable, version)
            storage.attach_file(db, copy, name)
            _use_and_validate(db, name, path)
        except OSError as error:
            raise FileAccessError(
                f"Cannot open {path}, nor copy it to {directory.parent}: {error.strerror}. "
                "Close any program that is writing to it, or free some space."
            ) from None
        except duckdb.Error as error:
            raise create_unreadable_error(path, error) from None
    return version


def _use_and_validate(db: Database, name: str, path: Path) -> int:
    db.connection.execute(f"use {quote_identifier(name)}")
    with translate_read_errors(path):
        if storage.is_truncated(db):
            raise create_corruption_error(path)
    return schema.read_format_version(db, path)


def create_missing_dataset_error(dataset: Path) -> WordloreError:
    return DatasetNotFoundError(
        f"There is no dataset in {dataset}. Run `wordlore build`, "
        "or name another directory with --dataset."
    )


def create_missing_stage_error(stage: StageInfo) -> WordloreError:
    return StageNotBuiltError(
        f"The {stage.name} stage has not run on this list, or is out of date. "
        f"Run `wordlore {stage.name}` first, or `wordlore build` for every stage."
    )
