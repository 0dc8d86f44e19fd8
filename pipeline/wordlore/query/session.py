"""A read-only connection with a memory limit, whose queries spill to disk."""

from collections.abc import Iterator
from contextlib import contextmanager

from wordlore.core.resources import MEGABYTE, ResourceLimits
from wordlore.dataset.connect import open_dataset
from wordlore.dataset.database import Database
from wordlore.dataset.errors import translate_io_errors
from wordlore.dataset.temp_directories import create_temp_directory
from wordlore.tasks.stage import AnyStage, RunSettings

#: More than a build's default, because a user's query is not divided into batches.
_QUERY_MEMORY = 1000 * MEGABYTE


@contextmanager
def open_session(run: RunSettings, action: str, *required_stages: AnyStage) -> Iterator[Database]:
    """Open `run.dataset`, in which `required_stages` must be built. Spill files go in TMPDIR.

    An I/O error in the block is reported as "Could not `action`".
    """
    hint = "Check the path, and the free disk space there and in TMPDIR."
    with (
        translate_io_errors(run.dataset, action, hint),
        open_dataset(run.dataset, *required_stages) as db,
        create_temp_directory() as temp_directory,
    ):
        limits = ResourceLimits(_QUERY_MEMORY, run.thread_count)
        db.set_resource_limits(limits, temp_directory / "spill")
        yield db
