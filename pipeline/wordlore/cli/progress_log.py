"""Progress for a non-interactive stream, such as a CI log: one line at a fixed interval."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from time import monotonic

from wordlore.core.reporting import Advance

LOG_INTERVAL_SECONDS = 10.0


@dataclass(eq=False)
class _Step:
    description: str
    total: float | None
    completed: float = 0

    def advance(self, amount: float) -> None:
        self.completed += amount

    def __str__(self) -> str:
        percentage = f" {min(self.completed / self.total, 1):.0%}" if self.total else ""
        return self.description + percentage


class ProgressLog:
    """Passes `write_line` the running steps and the time elapsed since the log was created."""

    def __init__(self, write_line: Callable[[str], None]) -> None:
        self._write_line = write_line
        self._start_time = monotonic()
        self._steps: list[_Step] = []
        self._is_idle = threading.Event()

    @contextmanager
    def track_progress(self, description: str, total: float | None) -> Iterator[Advance]:
        """Track one step. Concurrent steps may end in any order."""
        if not self._steps:
            self._is_idle = threading.Event()
            threading.Thread(target=self._log_until, args=[self._is_idle], daemon=True).start()
        self._steps.append(step := _Step(description, total))
        try:
            yield step.advance
        finally:
            self._steps.remove(step)
            if not self._steps:
                self._is_idle.set()

    def _log_until(self, is_idle: threading.Event) -> None:
        """Log at multiples of the interval, so that a series of short steps is logged too."""
        while not is_idle.wait(LOG_INTERVAL_SECONDS - self._elapsed_seconds % LOG_INTERVAL_SECONDS):
            if steps := ", ".join(map(str, self._steps.copy())):
                self._write_line(f"In progress: {steps} ({self._elapsed_seconds:.0f} s elapsed).")

    @property
    def _elapsed_seconds(self) -> float:
        return monotonic() - self._start_time
