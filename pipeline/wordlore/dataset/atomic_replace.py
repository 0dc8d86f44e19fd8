"""Replace a group of files and directories atomically: all of them, or none."""

import os
import shutil
from collections.abc import Sequence
from pathlib import Path


def publish(source_directory: Path, directory: Path, names: Sequence[str]) -> None:
    """Rename each of `names` from `source_directory` into `directory`, in order.

    A reader sees a complete old or new version of each. The old versions are kept as backups until
    the last rename, and are restored if any rename fails.
    """
    moves = [(source_directory / name, directory / name) for name in names]
    recover(directory, names)
    for source, _ in moves:
        if source.is_file():
            with source.open("r+b") as file:
                os.fsync(file.fileno())
    try:
        for source, destination in moves:
            _move_into_position(source, destination)
    except BaseException:
        for source, destination in reversed(moves):
            _roll_back_move(source, destination)
        raise
    finally:
        recover(directory, names)


def recover(directory: Path, names: Sequence[str]) -> None:
    """For each of `names`, restore its backup if it is missing; otherwise delete that backup."""
    for destination in (directory / name for name in names):
        backup = _get_backup_path(destination)
        if backup.exists() and not destination.exists():
            backup.rename(destination)
        elif backup.is_dir():
            shutil.rmtree(backup)
        else:
            backup.unlink(missing_ok=True)


def link_or_copy(source: str | Path, destination: str | Path) -> None:
    """Hard-link `source` as `destination`, or copy it if the file system has no hard links."""
    try:
        os.link(source, destination, follow_symlinks=False)
    except (OSError, NotImplementedError):
        shutil.copy2(source, destination, follow_symlinks=False)


def _get_backup_path(destination: Path) -> Path:
    return destination.with_name(f".wordlore-old-{destination.name}")


def _move_into_position(source: Path, destination: Path) -> None:
    if destination.is_dir():  # A rename can replace a file, but not a directory.
        destination.rename(_get_backup_path(destination))
    elif destination.exists():
        link_or_copy(destination, _get_backup_path(destination))
    source.replace(destination)


def _roll_back_move(source: Path, destination: Path) -> None:
    if source.exists():
        return
    if _get_backup_path(destination).is_file():
        _get_backup_path(destination).replace(destination)
    else:
        destination.rename(source)  # `recover` restores a directory's backup.
