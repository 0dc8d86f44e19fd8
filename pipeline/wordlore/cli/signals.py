"""SIGINT and SIGTERM. They stop a command at once, except while it publishes its results."""

import signal
import socket
import threading
import time

#: DuckDB discards an interrupt that arrives between two statements, so it is repeated.
_INTERRUPT_INTERVAL_SECONDS = 0.05

was_stopped = False
_is_deferring = False
_has_pending_signal = False


def install_handlers() -> None:
    """Make SIGINT and SIGTERM raise KeyboardInterrupt, and interrupt any running query."""
    reader, writer = socket.socketpair()
    writer.setblocking(False)
    signal.set_wakeup_fd(writer.detach(), warn_on_full_buffer=False)
    threading.Thread(target=_interrupt_queries_on_signal, args=[reader], daemon=True).start()
    signal.signal(signal.SIGINT, _handle_signal)
    signal.signal(signal.SIGTERM, _handle_signal)


def raise_if_stopped() -> None:
    """Raise KeyboardInterrupt again, in case a library caught or wrapped the first one."""
    if was_stopped:
        raise KeyboardInterrupt


def defer_signals() -> None:
    """Postpone signals until `resume_signals`. A command that exits first is not interrupted."""
    global _is_deferring
    raise_if_stopped()
    _is_deferring = True


def resume_signals() -> None:
    """Deliver a deferred signal to the main thread. Any thread may call this."""
    global _is_deferring, _has_pending_signal
    _is_deferring = False
    if _has_pending_signal:
        _has_pending_signal = False
        signal.raise_signal(signal.SIGINT)


def _handle_signal(*_: object) -> None:
    global was_stopped, _has_pending_signal
    if _is_deferring:
        _has_pending_signal = True
    else:
        was_stopped = True
        raise KeyboardInterrupt


def _interrupt_queries_on_signal(wakeup_socket: socket.socket) -> None:
    """Interrupt from a thread: DuckDB runs Python's handlers only between execution tasks."""
    wakeup_socket.recv(1)
    from wordlore.dataset.database import interrupt_all_queries

    while True:
        if not _is_deferring:
            interrupt_all_queries()
        time.sleep(_INTERRUPT_INTERVAL_SECONDS)
