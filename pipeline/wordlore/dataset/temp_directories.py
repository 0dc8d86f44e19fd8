"""The dataset lock, and temporary directories that a later run removes after a crash.

Each directory has a lock file, which its process holds from before the directory is created until
after it is removed. A directory whose lock is free is therefore an orphan.
"""

import shutil
import tempfile
import uuid
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from portalocker import LockException, TemporaryFileLock

from wordlore.core.errors import DatasetLockedError, FileAccessError

_PREFIX = ".wordlore-tmp-"
#: A file in a temporary directory with the path of the same run's directory under --temp-dir.
_COMPANION = "companion"


@contextmanager
def lock_dataset(dataset: Path) -> Iterator[None]:
    """Lock `dataset` against other builds. Directories created here are removed if left empty."""
    created = [directory for directory in (dataset, *dataset.parents) if not directory.exists()]
    _create_directory(dataset)
    with ExitStack() as stack:
        stack.callback(_remove_empty, created)
        try:
            stack.enter_context(TemporaryFileLock(dataset / ".wordlore-lock", timeout=0))
        except LockException:
            raise DatasetLockedError(
                f"Another build is already running in {dataset}. "
                "Wait for it, or choose another --dataset."
            ) from None
        yield


@contextmanager
def create_temp_directory(
    parent: Path | None = None, *, recorded_in: Path | None = None
) -> Iterator[Path]:
    """Yield a new directory in `parent`, or else in the system's temporary directory.

    `recorded_in` is another such directory. Removing that one as an orphan removes this one too.
    """
    directory = (parent or Path(tempfile.gettempdir())).resolve() / f"{_PREFIX}{uuid.uuid4().hex}"
    with ExitStack() as stack:
        try:
            _create_directory(directory.parent)
            for name in {path.with_suffix("") for path in directory.parent.glob(f"{_PREFIX}*")}:
                _remove_if_orphaned(name)
            stack.enter_context(TemporaryFileLock(f"{directory}.lock", fail_when_locked=False))
            # On Windows, files moved out of a private directory stay private.
            directory.mkdir(mode=0o777 if parent else 0o700)
        except OSError as error:
            raise FileAccessError(
                f"Cannot write in {parent or 'the temporary directory'}: {error.strerror}. "
                "Choose another directory."
            ) from None
        stack.callback(shutil.rmtree, directory, ignore_errors=True)
        if recorded_in:
            (recorded_in / _COMPANION).write_text(str(directory), "utf-8", "surrogateescape")
        yield directory


def _remove_if_orphaned(directory: Path) -> None:
    if not directory.name.startswith(_PREFIX):
        return
    with suppress(OSError, LockException), TemporaryFileLock(f"{directory}.lock", timeout=0):
        with suppress(FileNotFoundError):
            _remove_if_orphaned(
                Path((directory / _COMPANION).read_text("utf-8", "surrogateescape"))
            )
        shutil.rmtree(directory)


def _create_directory(directory: Path) -> None:
    try:
        directory.mkdir(parents=True, exist_ok=True)
    except FileExistsError:
        raise FileAccessError(f"{directory} is not a directory. Choose another path.") from None


def _remove_empty(directories: list[Path]) -> None:
    with suppress(OSError):
        for directory in directories:
            directory.rmdir()
