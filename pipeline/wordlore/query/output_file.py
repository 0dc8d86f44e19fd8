"""The destination of `wordlore sql --output`: its format, and its atomic replacement."""

import os
import shutil
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from fnmatch import fnmatch
from pathlib import Path

from wordlore.core.errors import FileAccessError, UsageError
from wordlore.core.formatting import format_list
from wordlore.dataset import atomic_replace, storage
from wordlore.dataset.temp_directories import create_temp_directory

_FORMATS_BY_EXTENSION = {
    ".csv": "csv",
    ".json": "json",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".md": "markdown",
    ".parquet": "parquet",
    ".txt": "table",
}
#: The files beside a database that belong to its dataset: the baselines and the input paths.
_DATASET_FILE_PATTERNS = ("wordlore*.duckdb", "wordlore*.duckdb.wal", "wordlore-paths.json")


def infer_format(path: Path) -> str:
    """Return the format that the extension of `path` implies, or "table" if it has none."""
    if format := _FORMATS_BY_EXTENSION.get(path.suffix.lower() or ".txt"):
        return format
    raise UsageError(
        f"Cannot infer a format from --output {path}. Pass --format, or use the extension "
        f"{format_list(list(_FORMATS_BY_EXTENSION), 'or')}."
    )


def validate_output_path(path: Path, datasets: Sequence[Path], script_path: Path | None) -> None:
    """Raise an error if `path` is not writable, is `script_path`, or belongs to `datasets`."""
    target = Path(os.path.realpath(path))
    try:
        if any(_is_dataset_file(target, dataset) for dataset in datasets):
            problem = "it belongs to a dataset that the query reads"
        elif script_path and _is_same_file(target, script_path):
            problem = "it is the query's --file"
        elif target.is_dir():
            problem = "it is a directory"
        elif not target.parent.is_dir():
            problem = f"the directory {target.parent} does not exist"
        elif target.exists() and not os.access(target, os.W_OK):
            problem = "the file is read-only"
        else:
            return
    except OSError as error:
        problem = str(error.strerror)
    raise FileAccessError(f"Cannot write --output {path}: {problem}. Choose another file.")


@contextmanager
def stage_output(path: Path | None) -> Iterator[Path]:
    """Yield a temporary file path that DuckDB can write, and publish that file on success.

    A regular file `path`, or the target of a symbolic link, is replaced atomically and keeps its
    permissions. The bytes are copied to a device or named pipe, or if `path` is None, to stdout.
    """
    if path is None or (path.exists() and not path.is_file()):
        with create_temp_directory() as directory:
            yield directory / "result"
            _copy_to_stream(directory / "result", path)
        return
    target = Path(os.path.realpath(path))
    with (
        create_temp_directory(target.parent) as staging,
        create_temp_directory(storage.get_duckdb_safe_path(target.parent)) as duckdb_directory,
    ):
        yield duckdb_directory / "result"
        shutil.move(duckdb_directory / "result", staging / target.name)
        if target.exists():
            shutil.copymode(target, staging / target.name)
        atomic_replace.publish(staging, target.parent, [target.name])


def _copy_to_stream(source: Path, path: Path | None) -> None:
    with source.open("rb") as file:
        if path is None:
            shutil.copyfileobj(file, sys.stdout.buffer)
            sys.stdout.buffer.flush()
        else:
            with path.open("wb") as stream:
                shutil.copyfileobj(file, stream)


def _is_dataset_file(path: Path, dataset: Path) -> bool:
    database = storage.resolve_database_path(dataset)
    patterns_match = any(fnmatch(path.name.lower(), pattern) for pattern in _DATASET_FILE_PATTERNS)
    return (
        _is_same_file(path, database)
        or path == storage.get_wal_path(database.resolve())
        or (patterns_match and _is_same_file(path.parent, database.parent))
    )


def _is_same_file(first: Path, second: Path) -> bool:
    return first.exists() and second.exists() and first.samefile(second)
