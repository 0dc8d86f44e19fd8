"""A reporter for one task, which keeps the messages of concurrent tasks in a fixed order."""

import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from wordlore.core.cancellation import CancellationToken
from wordlore.core.reporting import Advance, Reporter


class BufferedReporter(Reporter):
    """Buffers messages until `release`. Progress is forwarded at once, and checks `token`."""

    #: Serialises the calls of all tasks, so that `reporter` need not be thread-safe.
    _lock = threading.RLock()

    def __init__(self, reporter: Reporter, token: CancellationToken) -> None:
        self._reporter, self._token = reporter, token
        self._buffer: list[tuple[Callable[[str], None], str]] = []
        self._is_released = False

    def note(self, message: str) -> None:
        self._send(self._reporter.note, message)

    def warn(self, message: str) -> None:
        self._send(self._reporter.warn, message)

    def release(self) -> None:
        """Forward the buffered messages, and later ones as they arrive."""
        with self._lock:
            self._is_released = True
            for send, message in self._buffer:
                send(message)
            self._buffer.clear()

    @contextmanager
    def track_progress(self, description: str, total: float | None = None) -> Iterator[Advance]:
        def advance_unless_cancelled(amount: float) -> None:
            self._token.raise_if_cancelled()
            advance(amount)

        self._token.raise_if_cancelled()
        stack = ExitStack()
        with self._lock:
            advance = stack.enter_context(self._reporter.track_progress(description, total))
        try:
            yield advance_unless_cancelled
        finally:
            with self._lock:
                stack.close()

    def _send(self, send: Callable[[str], None], message: str) -> None:
        with self._lock:
            self._buffer.append((send, message))
            if self._is_released:
                self.release()
