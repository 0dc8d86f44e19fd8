"""Cooperative cancellation for worker threads, which never receive `KeyboardInterrupt`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar

_current_token: ContextVar["CancellationToken | None"] = ContextVar("token", default=None)


class CancelledError(BaseException):
    """Stops a cancelled task. Like `KeyboardInterrupt`, it bypasses `except Exception`."""


class CancellationToken:
    """Collects the callbacks that interrupt the blocking calls of some threads."""

    def __init__(self) -> None:
        self.callbacks: list[Callable[[], object]] = []
        self._is_cancelled = False

    @contextmanager
    def activate(self) -> Iterator[None]:
        """Make this the token of the current thread during the block."""
        reset_token = _current_token.set(self)
        try:
            yield
        finally:
            _current_token.reset(reset_token)

    def cancel(self) -> None:
        """Call every callback. Repeat this until the threads stop: one may start another query."""
        self._is_cancelled = True
        for callback in self.callbacks.copy():
            with suppress(Exception):  # Its connection or process may have closed.
                callback()

    def raise_if_cancelled(self) -> None:
        if self._is_cancelled:
            raise CancelledError


def on_cancel(callback: Callable[[], object]) -> None:
    """Have another thread call `callback` if the current thread's task is cancelled."""
    if token := _current_token.get():
        token.callbacks.append(callback)
