"""The interface through which tasks report messages and progress without printing."""

import re
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING

from wordlore.core.alphabet import decode_output

if TYPE_CHECKING:
    import logging

Advance = Callable[[float], None]


def _get_logger() -> "logging.Logger":
    import logging  # Imported lazily: the command line does not use logging.

    return logging.getLogger("wordlore")


class Reporter:
    """Logs messages and ignores progress. The command line's subclass prints both."""

    def note(self, message: str) -> None:
        _get_logger().info("%s", decode_output(message))

    def warn(self, message: str) -> None:
        _get_logger().warning("%s", decode_output(message))

    def track_progress(
        self, description: str, total: float | None = None
    ) -> AbstractContextManager[Advance]:
        """Track a long step. The context manager yields a callback for increments of `total`."""
        return nullcontext(lambda amount: None)

    def begin_commit(self) -> None:
        """Signal that publication is starting, after which interrupts are ignored."""


class RecordingReporter(Reporter):
    """Records notes and warnings, and forwards all but `reported_notes` to `reporter`."""

    def __init__(self, reporter: Reporter, reported_notes: Iterable[str] = ()) -> None:
        self.notes: list[str] = []
        self.warnings: list[str] = []
        self._reporter = reporter
        self._reported_notes = {_strip_counts(note) for note in reported_notes}

    def note(self, message: str) -> None:
        message = decode_output(message)
        self.notes.append(message)
        if _strip_counts(message) not in self._reported_notes:
            self._reporter.note(message)

    def warn(self, message: str) -> None:
        message = decode_output(message)
        self.warnings.append(message)
        self._reporter.warn(message)

    def track_progress(
        self, description: str, total: float | None = None
    ) -> AbstractContextManager[Advance]:
        return self._reporter.track_progress(description, total)


def _strip_counts(note: str) -> str:
    """Return `note` without each count and its noun, so a changed count is not a new note."""
    return re.sub(r" \d[\d,.]* ?\w*", "", note)
