"""Hash and stage the generated files beside the dataset, preserving the user's files."""

import filecmp
import os
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path

from wordlore.core.errors import FileAccessError, WordloreError
from wordlore.core.hashing import hash_file
from wordlore.dataset import manifest
from wordlore.dataset.atomic_replace import link_or_copy

#: A marker file in `docs/` that any site generator copies to `site/`, marking it as generated.
MARKER = "wordlore-site.txt"
#: The first line of each single file that Wordlore writes.
HEADER = "# Written by Wordlore, which replaces this file on every build.\n"


def hash_files(directory: Path) -> dict[str, str]:
    """Return the hash of each file in `directory`, by relative path."""
    cache: dict[object, str] = {}
    names = sorted(manifest.list_paths(directory))
    return {name: digest for name in names if (digest := _hash_once(f"{directory}/{name}", cache))}


def find_modified_file(directory: Path, hashes: Mapping[str, str]) -> Path | None:
    """Return the first file of `hashes` that is missing from `directory` or has another hash."""
    cache: dict[object, str] = {}
    modified = (name for name in hashes if _hash_once(f"{directory}/{name}", cache) != hashes[name])
    return next((directory / name for name in modified), None)


def _hash_once(path: str, cache: dict[object, str]) -> str | None:
    """Return the hash of `path`, or None. `cache` is by inode: `site/` hard-links `docs/`."""
    try:
        inode = os.stat(path).st_ino or path  # noqa: PTH116
        return cache.get(inode) or cache.setdefault(inode, hash_file(path))
    except OSError:
        return None


def link_files(files: Mapping[str, Path], target: Path) -> None:
    """Link `files`, which maps each relative path to its source directory, into `target`."""
    for parent in {name.rpartition("/")[0] for name in files}:
        (target / parent).mkdir(parents=True, exist_ok=True)
    for name, directory in files.items():
        link_or_copy(f"{directory}/{name}", f"{target}/{name}")


def _create_conflict_error(path: Path) -> WordloreError:
    return FileAccessError(
        f"{path} already exists, and Wordlore did not generate it. "
        "Move it, or choose another directory with --dataset."
    )


def check_replaceable(path: Path) -> None:
    if path.is_symlink():
        is_replaceable = False
    elif path.is_dir():
        is_marked = any((path / name).exists() for name in (manifest.SITE_MANIFEST, MARKER))
        is_replaceable = is_marked or not any(path.iterdir())
    elif path.is_file():
        with path.open("rb") as file:
            is_replaceable = file.read(len(HEADER) - 1) == HEADER.rstrip().encode()
    else:
        is_replaceable = not path.exists()
    if not is_replaceable:
        raise _create_conflict_error(path)


def find_stale_file(dataset: Path, current_files: Collection[str]) -> Path | None:
    """Return a generated file under `dataset` that is not in `current_files`, if there is one."""
    entries = manifest.read_site_manifest(dataset)
    for directory in (dataset / name for name in manifest.SITE_DIRECTORIES):
        names = manifest.list_paths(directory) if directory.is_dir() else ()
        extra_names = [name for name in names if f"{directory.name}/{name}" not in current_files]
        if stale_names := manifest.select_generated(directory, extra_names, entries):
            return directory / min(stale_names)
    return None


def prepare_outputs(staging: Path, dataset: Path) -> list[str]:
    """Write the manifest in `staging`, and link the user's files from `dataset` into it.

    Return the paths of those files, relative to `dataset`.
    """
    manifest.write_site_manifest(staging)
    entries, user_files = manifest.read_site_manifest(dataset), list[str]()
    for new in sorted(staging.iterdir()):
        check_replaceable(old := dataset / new.name)
        if new.is_dir() and old.is_dir():
            user_files += (f"{new.name}/{name}" for name in _link_user_files(old, new, entries))
    return user_files


def _link_user_files(old: Path, new: Path, entries: manifest.Manifest) -> Iterator[str]:
    """Link each file of `old` that no build generated into `new`, and yield its relative path."""
    names = {name for name in manifest.list_paths(old) if not manifest.is_site_manifest(name)}
    has_manifest = any(name.startswith(f"{old.name}/") for name in entries)
    for name in sorted(names - manifest.select_generated(old, names, entries)):
        source, destination = old / name, new / name
        if source.is_dir() and not source.is_symlink():
            if not destination.exists():
                destination.mkdir(parents=True)
        elif not destination.exists():
            _link_user_file(source, destination)
            yield name
        elif destination.is_dir() or (
            has_manifest
            and f"{old.name}/{name}" not in entries
            and not _is_same(source, destination)
        ):
            raise _create_conflict_error(source)


def _is_same(first: Path, second: Path) -> bool:
    return not first.is_symlink() and filecmp.cmp(first, second, shallow=False)


def _link_user_file(file: Path, destination: Path) -> None:
    try:
        destination.parent.mkdir(parents=True, exist_ok=True)
    except (FileExistsError, NotADirectoryError):
        raise _create_conflict_error(file) from None
    link_or_copy(file, destination)
