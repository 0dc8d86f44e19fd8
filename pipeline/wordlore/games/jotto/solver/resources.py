"""The solver's resource limits, and a thread pool whose kernels Ctrl-C can cancel."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import NamedTuple

from wordlore.core.cancellation import on_cancel
from wordlore.games.jotto.lexicon import Array

MAX_TABLE_BYTES = 101 * 10**6


class SolverResources(NamedTuple):
    """Limits that affect the speed of a search, never its result."""

    threads: int
    #: The maximum size of the transposition table.
    table_bytes: int = MAX_TABLE_BYTES


@contextmanager
def open_thread_pool(
    threads: int, cancel_flag: Array | None = None
) -> Iterator[ThreadPoolExecutor]:
    """Yield a pool of `threads` workers, and cancel its queued tasks on exit.

    An exception or a cancellation sets `cancel_flag[0]`, which long-running kernels poll.
    """
    pool = ThreadPoolExecutor(threads)

    def cancel() -> None:
        pool.shutdown(wait=False)
        if cancel_flag is not None:
            cancel_flag[0] = True

    on_cancel(cancel)
    try:
        yield pool
    except BaseException:
        cancel()
        raise
    finally:
        pool.shutdown(cancel_futures=True)
