"""A timeout for a user's SQL in a build, which could otherwise run forever."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

import duckdb

from wordlore.core.errors import WordloreError
from wordlore.dataset.database import Database

#: The timeout for one check, or one `sql run` block of a custom page.
TIMEOUT_SECONDS = 120.0
#: DuckDB discards an interrupt that arrives between two statements, so it is repeated.
_RETRY_INTERVAL_SECONDS = 0.05


@contextmanager
def enforce_timeout(db: Database) -> Iterator[None]:
    """Interrupt the queries of `db`, and raise `WordloreError`, after `TIMEOUT_SECONDS`."""
    finished, timed_out = threading.Event(), threading.Event()

    def interrupt_on_timeout() -> None:
        delay = TIMEOUT_SECONDS
        while not finished.wait(delay):
            timed_out.set()
            db.connection.interrupt()
            delay = _RETRY_INTERVAL_SECONDS

    watchdog = threading.Thread(target=interrupt_on_timeout, daemon=True)
    watchdog.start()
    try:
        yield
    except duckdb.Error:
        if not timed_out.is_set():
            raise
        raise WordloreError(
            f"The query exceeded the time limit of {TIMEOUT_SECONDS:g} seconds. "
            "Check for unbounded recursion, or a join with no condition."
        ) from None
    finally:
        finished.set()
        watchdog.join()
