"""A build writes to a private copy of the dataset, which replaces the original only on success."""

import re
import shutil
import time
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from wordlore.core.formatting import format_count, format_truncated_list
from wordlore.core.reporting import Reporter
from wordlore.core.resources import ResourceLimits
from wordlore.dataset import atomic_replace, baselines, outputs, schema, storage
from wordlore.dataset.connect import attach, open_dataset
from wordlore.dataset.database import Database
from wordlore.dataset.errors import translate_io_errors, translate_read_errors
from wordlore.dataset.storage import create_connection, get_database_path, get_wal_path
from wordlore.dataset.temp_directories import create_temp_directory, lock_dataset

_MAX_REPORTED_FILES = 20
#: A working copy is synced once, when it is published.
_DISABLE_FSYNC = "set fsync_mode = 'none'"


class WorkingCopy:
    """Copy-on-write: `db` reads the original until `start_writing`, so a no-op build is quick."""

    def __init__(
        self,
        dataset: Path,
        staging_directory: Path,
        temp_directory: Path,
        reporter: Reporter,
        resources: ResourceLimits,
    ) -> None:
        self.db = Database(create_connection())
        #: Holds the copy and the new output files.
        self.staging_directory = staging_directory
        self.temp_directory = temp_directory
        self.spill_directory = temp_directory / "spill"
        self.resources = resources
        self.has_changes = False
        self._dataset, self._reporter = dataset, reporter
        self._is_recovering = False
        self._flush: Future[None] | None = None
        self._original_path = get_database_path(dataset)
        self._copy_path = get_database_path(staging_directory)
        #: Taken when the original is copied, to detect a later write by another program.
        self._original_signature = storage.get_file_signature(self._original_path)

    @property
    def path(self) -> Path:
        """The database file that has the current contents."""
        return self._copy_path if self._copy_path.exists() else self._original_path

    def open(self) -> None:
        """Connect `db` to the original if that is usable as it is, and otherwise to the copy."""
        has_wal = get_wal_path(self._original_path).exists()
        if self._copy_path.exists() or has_wal or not self._original_path.exists():
            self._connect_to_copy()
        elif attach(self.db, self._dataset, "wordlore") < schema.FORMAT_VERSION:
            self.start_writing()
        self.set_resource_limits(self.resources)

    def open_for_recovery(self) -> bool:
        """Open an empty dataset with the corrupt original's options. Return if those were read."""
        self._is_recovering = True
        self._connect_to_copy()
        self.set_resource_limits(self.resources)
        return schema.recover_options(self.db, self._original_path)

    def set_resource_limits(self, resources: ResourceLimits) -> None:
        self.resources = resources
        self.db.set_resource_limits(resources, self.spill_directory)

    def start_writing(self) -> None:
        """Switch `db` from the original to the copy, unless it is already connected to the copy."""
        self.has_changes = True
        if not self._copy_path.exists():
            self._disconnect()
            self._connect_to_copy()
            self.set_resource_limits(self.resources)

    def reconnect(self) -> None:
        """Reload the database from disk. In low-memory mode this also frees DuckDB's memory."""
        self._disconnect()
        self.open()

    def start_flushing(self) -> None:
        """Flush the copy to disk in the background, so that `publish` has less to wait for."""
        pool = ThreadPoolExecutor(1)
        self._flush = pool.submit(storage.try_flush, self._copy_path)
        pool.shutdown(wait=False)

    def checkpoint(self) -> None:
        self.db.connection.execute("checkpoint wordlore")

    @contextmanager
    def close_temporarily(self) -> Iterator[None]:
        """Close the database during the block, so that another connection can open `path`."""
        self._disconnect()
        yield
        self.open()

    @contextmanager
    def open_read_only(self) -> Iterator[Database]:
        """Yield a connection to the current contents, for queries that must not modify them."""
        with self.close_temporarily():
            if self._copy_path.exists():
                storage.pad_to_block_count(self.db, self._copy_path)
            with open_dataset(self.path) as db:
                db.set_resource_limits(self.resources, self.spill_directory)
                yield db

    def publish(
        self, output_files: Mapping[str, Path], companion_files: Mapping[str, Path | None]
    ) -> None:
        """Replace the dataset with the copy and the output files, all or nothing.

        `output_files` maps a path in the dataset directory to the directory that now contains it.
        `companion_files` maps the name of a baseline or the paths file to its source, or to None
        to delete it.
        """
        dataset, original_path = self._dataset, self._original_path
        if self._flush:
            self._flush.result()  # The system reports a failed write only once.
        is_in_use = storage.is_open_for_writing(self.db, original_path)
        database_path = self._close_and_compact()
        with create_temp_directory(dataset) as ready_directory:  # A rename needs one file system.
            outputs.link_files(output_files, ready_directory)
            names = sorted(path.name for path in ready_directory.iterdir())
            user_files = outputs.prepare_outputs(ready_directory, dataset)
            for name, source in companion_files.items():
                if source and source != dataset / name:
                    atomic_replace.link_or_copy(source, ready_directory / name)
                    names.append(name)
            shutil.move(database_path, get_database_path(ready_directory))
            if original_path.exists():
                shutil.copymode(original_path, get_database_path(ready_directory))
                self._back_up_replaced_file()
                if is_in_use:
                    self._warn_file_in_use()
            self._reporter.begin_commit()
            # The database is renamed last. After a kill before that, the next build finds files
            # that do not match its task records, and rebuilds them.
            atomic_replace.publish(ready_directory, dataset, [*names, original_path.name])
            for name, source in companion_files.items():
                if not source:
                    (dataset / name).unlink(missing_ok=True)
            get_wal_path(original_path).unlink(missing_ok=True)  # The copy has replayed it.
        if user_files:
            self._report_user_files(user_files)

    def _close_and_compact(self) -> Path:
        """Close the copy, and return the file to publish: a compacted one, if that saves space."""
        self.checkpoint()
        compacted_path = self.staging_directory / "compacted.duckdb"
        is_compacted = storage.compact(self.db, compacted_path)
        self.db.connection.execute(
            "use memory; detach wordlore; detach database if exists compacted"
        )
        path = compacted_path if is_compacted else self._copy_path
        storage.pad_to_block_count(self.db, path)
        self.db.connection.close()
        return path

    def _disconnect(self) -> None:
        """Detach the dataset. Only a new connection frees memory, but creating one is slow."""
        if self._copy_path.exists():
            self.checkpoint()  # Closing would checkpoint too, but would hide a failure.
        if self.resources.is_low_memory:
            self.db.connection.close()
            self.db.reconnect(create_connection())
        else:
            self.db.connection.execute("use memory; detach wordlore")

    def _connect_to_copy(self) -> None:
        """Attach the copy. On the first call, create it or copy and migrate the original."""
        is_first_connection = not self._copy_path.exists()
        is_empty = is_first_connection and (self._is_recovering or not self._original_path.exists())
        if is_first_connection and not is_empty:
            self._original_signature = storage.copy_database(self._original_path, self._copy_path)
        self.db.connection.execute(_DISABLE_FSYNC)
        with translate_read_errors(self._original_path):
            has_orphaned_wal = storage.attach_copy(
                self.db, self._copy_path, "wordlore", is_writable=True
            )
        self.db.connection.execute("use wordlore")
        if is_empty:
            schema.create(self.db)
        elif is_first_connection:
            version = schema.read_format_version(self.db, self._original_path)
            schema.upgrade(self.db, version)
            self.has_changes |= version < schema.FORMAT_VERSION
        self.db.load_alphabet()
        if has_orphaned_wal:
            self._move_orphaned_wal()

    def _move_orphaned_wal(self) -> None:
        """Rename a write-ahead log of a replaced file, which stops clients opening the dataset."""
        backup_path = get_wal_path(self._create_backup_path())
        get_wal_path(self._original_path).rename(backup_path)
        self._original_signature = storage.get_file_signature(self._original_path)
        self._reporter.warn(
            "A program wrote to an earlier copy of the dataset after a build had replaced it. "
            f"Those changes are not in the dataset; their write-ahead log is now {backup_path}."
        )

    def _back_up_replaced_file(self) -> None:
        """Keep a hard link to the original if it may have data that the copy lacks."""
        if self._is_recovering:
            subject = "The corrupt file, with any tables of your own,"
        elif storage.get_file_signature(self._original_path) != self._original_signature:
            subject = (
                "Another program changed the dataset during this build. Its changes are not in the "
                "new one, so the old file"
            )
        else:
            return
        backup_path = self._create_backup_path()
        atomic_replace.link_or_copy(self._original_path, backup_path)
        with suppress(FileNotFoundError):
            atomic_replace.link_or_copy(
                get_wal_path(self._original_path), get_wal_path(backup_path)
            )
        self._reporter.warn(f"{subject} is kept as {backup_path}.")

    def _create_backup_path(self) -> Path:
        return self._original_path.with_stem(f"wordlore-replaced-{time.time_ns() // 10**6}")

    def _warn_file_in_use(self) -> None:
        self._reporter.warn(
            f"Another program has {self._original_path} open for writing. Reopen it there: until "
            "then it sees the old results, and its changes will not reach the new file."
        )

    def _report_user_files(self, paths: list[str]) -> None:
        """List `paths`, with a hidden directory such as `.git` as one entry."""
        entries = dict.fromkeys(re.sub(r"(/\.[^/]+/).*", r"\1", path) for path in paths)
        self._reporter.note(
            f"Carried over {format_count(len(paths), 'file')} that Wordlore did not generate: "
            f"{format_truncated_list([*entries], _MAX_REPORTED_FILES)}."
        )


@contextmanager
def open_working_copy(
    dataset: Path,
    output_paths: Sequence[str],
    reporter: Reporter,
    cores: int,
    temp_dir: Path | None,
) -> Iterator[WorkingCopy]:
    """Lock `dataset` and yield an unopened working copy. Only its `publish` changes `dataset`.

    `output_paths` are the files and directories that the build may write in `dataset`.
    """
    hint = (
        "The last good build is untouched. Free some space, or try another --dataset or --temp-dir."
    )
    with translate_io_errors(dataset, f"build in {dataset}", hint), ExitStack() as stack:
        stack.enter_context(lock_dataset(dataset))
        staging_root = storage.get_duckdb_safe_path(dataset)
        staging_directory = stack.enter_context(create_temp_directory(staging_root))
        temp_root = storage.get_duckdb_safe_path(temp_dir or dataset)
        temp_directory = stack.enter_context(
            create_temp_directory(temp_root, recorded_in=staging_directory)
        )
        database_name = get_database_path(dataset).name
        atomic_replace.recover(dataset, [*output_paths, *baselines.FILE_NAMES, database_name])
        for name in output_paths:
            outputs.check_replaceable(dataset / name)
        resources = ResourceLimits(cores=cores)
        working_copy = WorkingCopy(dataset, staging_directory, temp_directory, reporter, resources)
        stack.enter_context(working_copy.db)
        yield working_copy


@contextmanager
def open_in_subprocess(
    path: Path, resources: ResourceLimits, spill_directory: Path
) -> Iterator[Database]:
    """Yield a writable connection to the working copy at `path`, which its owner has closed."""
    with Database(create_connection()) as db:
        db.connection.execute(_DISABLE_FSYNC)
        storage.attach_file(db, path, "wordlore", is_writable=True)
        db.connection.execute("use wordlore")
        db.load_alphabet()
        db.set_resource_limits(resources, spill_directory)
        yield db
        db.connection.execute("checkpoint wordlore")  # Closing would hide a failure.
