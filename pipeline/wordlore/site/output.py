"""Stage the files that a site task writes, and check their sizes against the host's limits."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any, TypedDict

from wordlore.core.errors import WordloreError
from wordlore.core.reporting import Reporter
from wordlore.core.resources import MEGABYTE, parse_size
from wordlore.dataset import outputs
from wordlore.tasks.context import TaskContext

#: Everything under this directory is content-addressed, so a host may cache it indefinitely.
ASSETS_DIRECTORY = "wordlore"
HASH_LENGTH = 12
#: The minimum --max-file-size. The theme's largest file is smaller than this.
MIN_FILE_SIZE_LIMIT = 2 * MEGABYTE
GITHUB_PAGES_MAX_BYTES = 1000 * MEGABYTE


class FileTaskOutput(TypedDict):
    """The output of a task that writes site files."""

    #: What the pages task needs to know about the files.
    value: Any
    total_bytes: int
    #: The relative path and size in bytes of the largest file.
    largest_file: tuple[str, int]


def create_site_directory(context: TaskContext) -> Path:
    """Create the task's staging `site/` directory if it is missing, and return it."""
    directory = context.staging_directory / "site"
    directory.mkdir(exist_ok=True)
    return directory


def finish_file_task(context: TaskContext, value: object) -> FileTaskOutput:
    """Hard-link the task's `site/` files into `docs/`, and return its output with `value`.

    `docs/` needs the files so that MkDocs can rebuild the site from it.
    """
    directory = create_site_directory(context)
    outputs.link_files(
        dict.fromkeys(_list_files(directory), directory), context.staging_directory / "docs"
    )
    return measure_files(directory, value)


def measure_files(directory: Path, value: object) -> FileTaskOutput:
    """Return a task output with `value` and the sizes of the files under `directory`."""
    sizes = {name: (directory / name).stat().st_size for name in _list_files(directory)}
    largest_file = max(sizes.items(), key=lambda item: (item[1], item[0]), default=("", 0))
    return {"value": value, "total_bytes": sum(sizes.values()), "largest_file": largest_file}


def _list_files(directory: Path) -> list[str]:
    """Return the relative POSIX paths under `directory`. pathlib is several times slower."""
    prefix_length = len(str(directory)) + 1
    paths = (f"{parent}/{name}" for parent, _, names in os.walk(directory) for name in names)
    return [path[prefix_length:].replace(os.sep, "/") for path in paths]


def parse_max_file_size(text: str) -> int:
    """Return the --max-file-size value `text` in bytes. Raise if it is below the minimum."""
    size = parse_size(text, "--max-file-size")
    if size < MIN_FILE_SIZE_LIMIT:
        raise WordloreError(
            f"--max-file-size {text} is too small for the theme's files. "
            f"The minimum is {MIN_FILE_SIZE_LIMIT // MEGABYTE}MB."
        )
    return size


def check_sizes(
    task_outputs: Sequence[FileTaskOutput], max_file_bytes: int, reporter: Reporter
) -> None:
    """Raise if a file exceeds `max_file_bytes`, and report a site too large for GitHub Pages.

    Downloads are already split or omitted to fit. This catches other files, such as user files.
    """
    name, size = max((output["largest_file"] for output in task_outputs), key=lambda item: item[1])
    if size > max_file_bytes:
        raise WordloreError(
            f"The site file {name} is {size / MEGABYTE:,.1f} MB, which exceeds --max-file-size. "
            "Raise the limit or, if the file is yours, remove it from --site-extras."
        )
    total_bytes = sum(output["total_bytes"] for output in task_outputs)
    if total_bytes > GITHUB_PAGES_MAX_BYTES:  # Not a warning: the site may be for another host.
        reporter.note(
            f"The site is {total_bytes / MEGABYTE:,.0f} MB, which exceeds the GitHub Pages limit "
            f"of {GITHUB_PAGES_MAX_BYTES / MEGABYTE:,.0f} MB. Use --no-downloads to reduce it."
        )
