"""Locate the cache of compiled kernels, and precompile them. This does not import Numba."""

import hashlib
import os
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from pathlib import Path

import platformdirs

from wordlore.core import paths
from wordlore.core.reporting import Reporter
from wordlore.core.subprocess_runner import WorkerProcess


def list_cache_directories(source_directory: Path, configured_root: str | None) -> list[Path]:
    """Return the candidate cache directories for `source_directory`, `configured_root` first."""
    roots = (
        configured_root,
        source_directory / "__pycache__",
        platformdirs.user_cache_dir("wordlore"),
    )
    return [Path(root, f"kernels-{_hash_sources(source_directory)}") for root in roots if root]


def find_source_directory(kernel_file: Path) -> Path:
    """Return the game package that contains `kernel_file`, or else the file's own directory."""
    packages = (parent for parent in kernel_file.parents if (parent / "stage.py").is_file())
    return next(packages, kernel_file.parent)


@cache
def _hash_sources(source_directory: Path) -> str:
    """Return a hash of every Python file under `source_directory`, and of the JIT options.

    Numba's own cache key covers only a kernel's file, not the functions that it inlines.
    """
    files = paths.PACKAGE / "core" / "jit.py", *sorted(source_directory.rglob("*.py"))
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:16]


def start_compiling(game: str, warm_up: Callable[[Reporter], None]) -> WorkerProcess[None] | None:
    """Call `warm_up` in a subprocess. Return None if `game`'s cache is warm or read-only."""
    marker_file = _find_marker_file(game)
    return (
        WorkerProcess(partial(_fill_cache, warm_up, marker_file))
        if marker_file and not marker_file.exists()
        else None
    )


def _fill_cache(warm_up: Callable[[Reporter], None], marker_file: Path, reporter: Reporter) -> None:
    with suppress(Exception):  # The kernel's first call retries, and reports any error.
        warm_up(Reporter())
        marker_file.touch()


def _find_marker_file(game: str) -> Path | None:
    """Return the path of the file that records a warm cache, or None if none is writable."""
    for cache_directory in list_cache_directories(
        paths.PACKAGE / "games" / game, os.getenv("NUMBA_CACHE_DIR")
    ):
        with suppress(OSError):
            cache_directory.mkdir(parents=True, exist_ok=True)
            if os.access(cache_directory, os.W_OK):
                return cache_directory / "filled"
    return None
