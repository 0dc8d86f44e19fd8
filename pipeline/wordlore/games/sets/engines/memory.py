"""The memory engine: distribute first words among threads, run the kernel and store its output."""

import heapq
import math
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import numpy as np

from wordlore.core.reporting import Advance
from wordlore.games.sets.engines import disk, kernel
from wordlore.games.sets.engines.context import SearchContext
from wordlore.games.sets.engines.index import BAND_COUNT, SearchIndex, build_index
from wordlore.games.sets.engines.intrinsics import Int64Array
from wordlore.games.sets.engines.kernel import LETTER_SETS, WORD_SETS, ThreadState
from wordlore.games.sets.engines.solutions import RowLayout, SolutionTable
from wordlore.games.sets.problem import SetCounts

#: Steps per kernel call; a batch takes a fraction of a second. The first batch uses a small memo
#: table, because many searches finish within it.
_FIRST_BATCH_STEPS, _BATCH_STEPS = 300_000, 4_000_000
_FIRST_MEMO_SLOTS, _MEMO_SLOTS = 1 << 12, 1 << 19
_INITIAL_OUTPUT_CAPACITY = 1 << 10
#: A number of int64 elements that is safely larger than a cache line.
_CACHE_LINE_PADDING = 16
#: If one letter set can expand to more word sets than this, the total may overflow 64 bits.
_MAX_WORD_SETS_PER_LETTER_SET = 1 << 23


def solve(context: SearchContext, table: SolutionTable, max_sets: int) -> SetCounts:
    """Return the counts for `table.problem`. Store its sets unless they exceed `max_sets`."""
    problem = table.problem
    max_expansion = math.prod(heapq.nlargest(problem.max_words, problem.anagram_counts))
    if max_expansion > _MAX_WORD_SETS_PER_LETTER_SET:
        return disk.solve(context, table, max_sets)
    with context.reporter.track_progress("searching", total=1) as advance:
        masks = np.array(problem.masks, np.uint64).view(np.int64)
        index = build_index(masks, np.array(problem.anagram_counts, np.int64), problem.shape)
        counts, outputs = run_search(index, table.layout, context.thread_count, max_sets, advance)
    if 0 < counts.letter_sets <= max_sets:
        with context.reporter.track_progress("storing"):
            for output in outputs:
                _store_output(table, output)
    return counts


def run_search(
    index: SearchIndex, layout: RowLayout, thread_count: int, max_sets: int, advance: Advance
) -> tuple[SetCounts, list[Int64Array]]:
    """Return the counts, and each thread's packed sets as an array indexed by cell and set.

    The arrays are incomplete if there are more than `max_sets` letter sets.
    """
    work_counter, stop_event = np.zeros(_CACHE_LINE_PADDING, np.int64), threading.Event()
    workers = [
        _Worker(index, layout, work_counter, store_sets=max_sets > 0) for _ in range(thread_count)
    ]

    def run_worker(worker: _Worker) -> None:
        reported_count = 0
        while not (worker.is_finished or stop_event.is_set()):
            worker.run_batch()
            min_total = max(sum(other.set_count for other in workers), worker.required_capacity)
            worker.resize_output(max_sets, store_sets=min_total <= max_sets)
            if worker is workers[0]:
                claimed_count = min(int(work_counter[0]), worker.first_word_count)
                advance((claimed_count - reported_count) / max(worker.first_word_count, 1))
                reported_count = claimed_count

    futures = [_get_thread_pool(thread_count).submit(run_worker, worker) for worker in workers[1:]]
    try:
        run_worker(workers[0])
        for future in futures:
            future.result()
    finally:
        stop_event.set()
    counts = SetCounts(
        sum(int(worker.state.stack[0, LETTER_SETS]) for worker in workers),
        sum(int(worker.state.stack[0, WORD_SETS]) for worker in workers),
    )
    return counts, [worker.output[:, : worker.set_count] for worker in workers]


@cache
def _get_thread_pool(thread_count: int) -> ThreadPoolExecutor:
    """Return a pool of `thread_count - 1` threads. The calling thread is the remaining worker."""
    return ThreadPoolExecutor(thread_count - 1)


class _Worker:
    """One thread's part of the search: the subtrees of the first words that it claims."""

    def __init__(
        self, index: SearchIndex, layout: RowLayout, work_counter: Int64Array, *, store_sets: bool
    ) -> None:
        max_words, cell_count = layout.max_words, len(layout.cells)
        self.state = ThreadState(
            stack=_allocate_padded(max_words + 1, 8),
            choices=np.empty((max_words + 1, len(index.masks) + 1), np.int64),
            row=_allocate_padded(1, cell_count)[0],
            fields=np.array(layout.fields, np.int64),
            suffix_masks=np.array(layout.suffix_masks, np.int64),
            matches=_allocate_padded(index.fit_bitsets.shape[2] + 2 * BAND_COUNT, 2),
            work_counter=work_counter,
        )
        free = (1 << index.alphabet_size) - 1 if index.alphabet_size < 64 else -1
        needed = len(index.min_vowels) - 1
        self.first_word_count = kernel.start_search(index, self.state, free, needed)
        self.output = np.empty(
            (cell_count if store_sets else 0, _INITIAL_OUTPUT_CAPACITY), np.int64
        )
        self.set_count = self.required_capacity = 0
        self._index, self._depth, self._batch_steps = index, 0, _FIRST_BATCH_STEPS
        self._memo = np.zeros((_FIRST_MEMO_SLOTS, 4), np.int64)

    @property
    def is_finished(self) -> bool:
        return self._depth == kernel.FINISHED

    def run_batch(self) -> None:
        """Call the kernel once. After the first full batch, switch to the large memo table."""
        self._depth, self.required_capacity = kernel.resume_search(
            self._index, self.state, self._memo, self.output, self._depth, self._batch_steps
        )
        self.set_count = sum(self.state.stack[: max(self._depth, 0) + 1, LETTER_SETS].tolist())
        is_full_batch = not (self.is_finished or self.required_capacity)
        if self._batch_steps == _FIRST_BATCH_STEPS and is_full_batch:
            self._batch_steps, self._memo = _BATCH_STEPS, np.zeros((_MEMO_SLOTS, 4), np.int64)

    def resize_output(self, max_sets: int, *, store_sets: bool) -> None:
        """Grow `output` if it is full, or release it if `store_sets` is false."""
        if not store_sets:
            self.output = np.empty((0, 0), np.int64)
        elif self.required_capacity:
            # Untouched pages use no physical memory, so a large growth factor saves copies.
            capacity = min(32 * self.required_capacity, 2 * max_sets)
            resized = np.empty((len(self.output), capacity), np.int64)
            resized[:, : self.set_count] = self.output[:, : self.set_count]
            self.output = resized


def _allocate_padded(row_count: int, column_count: int) -> Int64Array:
    """Return zeros, padded against false sharing, which slows threads down severalfold."""
    padded = np.zeros((row_count + 2 * _CACHE_LINE_PADDING, column_count), np.int64)
    return padded[_CACHE_LINE_PADDING:-_CACHE_LINE_PADDING]


def _store_output(table: SolutionTable, output: Int64Array) -> None:
    columns = {f"cell_{index}": column for index, column in enumerate(output)}
    table.db.connection.register("kernel_output", columns)
    table.db.run("sets/solutions:insert_kernel_output", table.template_variables)
    table.db.connection.unregister("kernel_output")
