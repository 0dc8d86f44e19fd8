"""Detect changes to a project's input files."""

import glob
import os
import time
from collections.abc import Callable, Collection, Generator, Iterator
from contextlib import closing, suppress
from pathlib import Path, PurePath

import watchfiles

from wordlore.builder.input_files import list_recorded_origins
from wordlore.builder.stages import get_all_options
from wordlore.core.errors import WordloreError
from wordlore.core.paths import PROJECT_FILE
from wordlore.lexicon.io.files import is_ignored_file
from wordlore.project.config import find_config

#: The size and modification time of each path; None for a directory or a missing file.
Snapshot = dict[Path, tuple[int, int] | None]
#: An editor's save counts as complete after this long without an event.
_DEBOUNCE_MILLISECONDS = 25
_POLL_INTERVAL_SECONDS = 0.25


def snapshot_inputs(dataset: Path, config_path: Path | None) -> Snapshot:
    """Return a snapshot of the project file and its inputs, or else of the inputs of `dataset`."""
    if not (config_path or PROJECT_FILE.exists()):
        return _snapshot_paths([str(PROJECT_FILE), *list_recorded_origins(dataset)], dataset)
    patterns, options = [str(config_path or PROJECT_FILE)], get_all_options()
    with suppress(WordloreError):  # The build reports an invalid project file.
        project = find_config(config_path)
        values = project.parse_values() if project else {}
        patterns += [path for name in values if options[name].load for path in values[name]]
    return _snapshot_paths(patterns, dataset)


def wait_for_change(previous: Snapshot, take_snapshot: Callable[[], Snapshot]) -> Snapshot:
    """Return the first snapshot that differs from `previous`, even if it did before this call."""
    with closing(_generate_wakeups(previous)) as wakeups:
        while (current := take_snapshot()) == previous:
            next(wakeups)
    return current


def _generate_wakeups(paths: Collection[Path]) -> Generator[object, None, None]:
    """Yield whenever one of `paths` may have changed. Fall back to polling if watchfiles fails."""
    # It raises several types: for a non-UTF-8 name, a deleted directory or the inotify limit.
    with suppress(Exception):
        # Editors save by renaming, so watch directories and not files.
        directories = {item for path in paths for item in (path, path.parent) if item.is_dir()}
        yield from watchfiles.watch(
            *directories,
            watch_filter=None,
            step=_DEBOUNCE_MILLISECONDS,
            rust_timeout=1000,
            yield_on_timeout=True,
            recursive=False,
        )
    while True:
        time.sleep(_POLL_INTERVAL_SECONDS)
        yield None


def _snapshot_paths(patterns: Collection[str], dataset: Path) -> Snapshot:
    snapshot: Snapshot = {}
    for pattern in patterns:
        for path in _expand_pattern(pattern, dataset.resolve()):
            snapshot[path] = None
            with suppress(OSError):
                stat = path.stat()
                snapshot[path] = None if path.is_dir() else (stat.st_size, stat.st_mtime_ns)
    return snapshot


def _expand_pattern(pattern: str, dataset: Path) -> Iterator[Path]:
    """Yield every path that the path or glob `pattern` may denote, except those in `dataset`."""
    for path in map(Path, {pattern, *glob.glob(pattern)}):  # noqa: PTH207
        yield path
        if path.suffix.lower() == ".dic":
            yield from (path.with_suffix(".aff"), path.with_suffix(".AFF"))
        for directory, subdirectories, file_names in os.walk(path):
            subdirectories[:] = [
                name
                for name in subdirectories
                if not name.startswith(".") and Path(directory, name).resolve() != dataset
            ]
            for name in (*subdirectories, *file_names):
                if not is_ignored_file(PurePath(name)):
                    yield Path(directory, name)
