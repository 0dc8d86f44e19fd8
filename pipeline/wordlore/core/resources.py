"""Memory and thread limits, derived from `--memory-limit` and the available cores."""

import math
import re
from dataclasses import dataclass, replace

from wordlore.core.errors import OutOfMemoryError, UsageError

MEGABYTE = 10**6
#: DuckDB spills to disk above this, which keeps a build of millions of words within about 1 GB.
DEFAULT_MEMORY = 600 * MEGABYTE
_LOW_MEMORY_THRESHOLD = 250 * MEGABYTE
#: The approximate memory that one thread needs for its buffers.
MIN_MEMORY = 32 * MEGABYTE
_MAX_MEMORY = 10**15
#: Stricter than humanfriendly, which reads a bare number as bytes and any k-word as kilobytes.
_NUMBER_AND_UNIT = re.compile(r"\s*[\d.]{1,20} ?[A-Za-z]{1,3}\s*")


@dataclass(frozen=True)
class ResourceLimits:
    """The memory and cores available to a task. They affect its speed, never its result."""

    #: DuckDB's memory limit, in bytes.
    memory: int = DEFAULT_MEMORY
    cores: int = 1
    #: The most tasks that may share the DuckDB instance, and so `memory`, at one time.
    concurrent_tasks: int = 1

    @property
    def threads(self) -> int:
        return max(1, min(self.cores, self.memory // MIN_MEMORY))

    @property
    def task_memory(self) -> int:
        """One task's share of `memory`, to which it sizes its batches."""
        return self.memory // self.concurrent_tasks

    @property
    def memory_per_thread(self) -> int:
        return self.task_memory // self.threads

    @property
    def is_low_memory(self) -> bool:
        """Whether to run tasks serially and trade speed for a small resident set."""
        return self.memory < _LOW_MEMORY_THRESHOLD

    @property
    def reusable(self) -> int:
        """The freed bytes that the allocator retains in low-memory mode."""
        return max(0, self.memory - MIN_MEMORY) // 4

    @property
    def sort_memory(self) -> int:
        """The bytes for a sort in low-memory mode. The remainder is needed to write its output."""
        return self.memory * 2 // 5

    def scale_memory(self, fraction: float, min_memory: int = 0) -> "ResourceLimits":
        """Return these limits with `fraction` of the memory, but at least `min_memory` bytes."""
        return replace(self, memory=max(min_memory, int(self.memory * fraction)))

    def count_batches(self, row_count: int, bytes_per_row: int) -> int:
        """Return the number of batches to split `row_count` rows into, so that one fits."""
        return 1 + row_count * bytes_per_row // self.task_memory

    def limit_threads(self, bytes_per_thread: int) -> "ResourceLimits":
        """Return these limits with no more threads than can each have `bytes_per_thread`."""
        max_threads = self.task_memory // max(1, bytes_per_thread)
        return replace(self, cores=max(1, min(self.cores, max_threads)))

    def require_memory(self, memory: int, description: str) -> None:
        """Raise WordloreError, naming `description`, if the limit is below `memory` bytes."""
        if memory > self.memory:
            raise OutOfMemoryError(
                f"--memory-limit {self.memory // MEGABYTE}MB is too small for {description}. "
                f"Use --memory-limit {math.ceil(memory / MEGABYTE)}MB or more."
            )


def parse_size(text: str, flag: str) -> int:
    """Return the bytes in `text`, such as '64MB' or '1.5 GiB'. Errors name `flag`."""
    import humanfriendly

    try:
        return int(humanfriendly.parse_size(text if _NUMBER_AND_UNIT.fullmatch(text) else ""))
    except humanfriendly.InvalidSize:
        raise UsageError(f"{flag} takes a size such as 64MB or 2GB, not {text!r}.") from None


def parse_memory_limit(text: str) -> int:
    size = parse_size(text, "--memory-limit")
    if size < MIN_MEMORY:
        raise UsageError(
            f"--memory-limit {text} is below the minimum. "
            f"Use --memory-limit {MIN_MEMORY // MEGABYTE}MB or more."
        )
    return min(size, _MAX_MEMORY)
