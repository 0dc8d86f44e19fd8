"""How the executor uses memory, threads and subprocesses. Its low-memory mode is all here."""

from collections.abc import Callable, Collection, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from wordlore.builder.planner import get_stage
from wordlore.core.kernel_cache import start_compiling
from wordlore.core.reporting import Reporter
from wordlore.core.resources import MEGABYTE, MIN_MEMORY, ResourceLimits
from wordlore.core.subprocess_runner import WorkerProcess, run_in_subprocess
from wordlore.dataset.working_copy import WorkingCopy, open_in_subprocess
from wordlore.tasks.context import TaskContext
from wordlore.tasks.task import DatabaseAccess, Task

#: In low-memory mode files are written last, with every library loaded, so DuckDB gets less.
_FILE_TASK_MEMORY_FRACTION = 9 / 16
#: Smaller shares of the memory would make batches inefficient, so there are fewer workers instead.
_MIN_TASK_SHARE = 125 * MEGABYTE
#: With less memory per worker, a task with `DatabaseAccess.ADAPTIVE` runs alone.
_MIN_ADAPTIVE_SHARE = 200 * MEGABYTE


class ResourcePolicy(ExitStack):
    """The default policy: up to one worker per thread. Leaving the block kills its subprocesses."""

    def __init__(
        self, working_copy: WorkingCopy, tasks: Sequence[Task], reporter: Reporter
    ) -> None:
        """`tasks` are the selected tasks, in order of priority."""
        super().__init__()
        self._working_copy, self._tasks, self._reporter = working_copy, tasks, reporter
        self._compilers: dict[Task, WorkerProcess[None] | None] = {}
        self._thread_count = working_copy.resources.threads

    @property
    def max_workers(self) -> int:
        resources = self._working_copy.resources
        return min(resources.threads, resources.memory // _MIN_TASK_SHARE)

    def is_exclusive(self, task: Task) -> bool:
        """Return whether `task` must run alone."""
        if task.database_access is DatabaseAccess.ADAPTIVE:
            share = self._working_copy.resources.memory // self.max_workers
            return self.max_workers == 1 or share < _MIN_ADAPTIVE_SHARE
        return task.database_access is DatabaseAccess.EXCLUSIVE

    def get_task_resources(self, task: Task) -> ResourceLimits:
        """Return the limits of `task`, which shares the memory equally with the other workers."""
        task_count = 1 if self.is_exclusive(task) else self.max_workers
        return replace(self._working_copy.resources, concurrent_tasks=task_count)

    def prepare(self, task: Task) -> None:
        """Before `task` starts, begin compiling the kernels of later tasks."""
        if self.max_workers > 1:
            self._start_compilers(self._tasks[self._tasks.index(task) + 1 :])

    def set_thread_count(self, running_tasks: Collection[Task]) -> None:
        """Give DuckDB a background thread for each core that `running_tasks` leave free.

        A task's own thread executes its queries too, and busy-waits for any part that a background
        thread has taken. With more threads than cores, that would slow the other tasks down.
        """
        free_core_count = self._working_copy.resources.threads - max(1, len(running_tasks))
        thread_count = 1 + free_core_count
        if any(task.database_access is DatabaseAccess.SINGLE_THREADED for task in running_tasks):
            thread_count = 1
        if thread_count != self._thread_count:
            self._thread_count = thread_count
            self._working_copy.db.connection.execute(f"set threads = {thread_count}")

    def run(self, task: Task, context: TaskContext, options: object) -> object:
        """Run `task` on a connection of its own, and return its output."""
        self._wait_for_compiler(task, context.reporter)
        with self._working_copy.db.open_cursor() as context.db:
            context.db.resources = replace(
                context.db.resources, concurrent_tasks=context.resources.concurrent_tasks
            )
            output = task.run(context, options)
        if self.is_exclusive(task):
            self._working_copy.set_resource_limits(self._working_copy.resources)
        return output

    def _start_compilers(self, tasks: Sequence[Task]) -> None:
        for task in tasks:
            if task.compile_kernels and task not in self._compilers:
                compiler = start_compiling(get_stage(task).name, task.compile_kernels)
                self._compilers[task] = self.enter_context(compiler) if compiler else None

    def _wait_for_compiler(self, task: Task, reporter: Reporter) -> None:
        if compiler := self._compilers.get(task):
            self._compilers[task] = None
            with compiler, reporter.track_progress(f"compiling for {get_stage(task).name}"):
                compiler.result(Reporter())


class LowMemoryPolicy(ResourcePolicy):
    """One worker, a new connection for each task, and a subprocess for tasks that need one."""

    @property
    def max_workers(self) -> int:
        return 1

    def prepare(self, task: Task) -> None:
        """Compile all kernels now, while this process is smallest, and free DuckDB's memory."""
        for later_task in self._tasks[self._tasks.index(task) :]:
            self._start_compilers([later_task])
            self._wait_for_compiler(later_task, self._reporter)
        working_copy = self._working_copy
        working_copy.reconnect()
        if task.writes_files:
            limits = working_copy.resources.scale_memory(_FILE_TASK_MEMORY_FRACTION, MIN_MEMORY)
            working_copy.db.set_resource_limits(limits, working_copy.spill_directory)

    def run(self, task: Task, context: TaskContext, options: object) -> object:
        # A subprocess costs memory too, so it is worthwhile only if substantial work follows.
        last_task = self._tasks[-1]
        if not task.runs_in_subprocess or task in (last_task, get_stage(last_task).final_task):
            return super().run(task, context, options)
        working_copy = self._working_copy
        path, spill_directory = working_copy.path, working_copy.spill_directory
        function = partial(
            _run_isolated, task.run, options, _get_picklable_fields(context), path, spill_directory
        )
        with working_copy.close_temporarily():
            output, fields = run_in_subprocess(function, context.reporter)
        vars(context).update(fields)
        return output


def create_resource_policy(
    working_copy: WorkingCopy, tasks: Sequence[Task], reporter: Reporter
) -> ResourcePolicy:
    policy_class = LowMemoryPolicy if working_copy.resources.is_low_memory else ResourcePolicy
    return policy_class(working_copy, tasks, reporter)


def _get_picklable_fields(context: TaskContext) -> dict[str, Any]:
    return {name: value for name, value in vars(context).items() if name not in ("db", "reporter")}


def _run_isolated(
    run: Callable[[TaskContext, Any], object],
    options: object,
    fields: dict[str, Any],
    path: Path,
    spill_directory: Path,
    reporter: Reporter,
) -> tuple[object, dict[str, Any]]:
    """In a subprocess, run a task on the database at `path`. Return its output and context."""
    with open_in_subprocess(path, fields["resources"], spill_directory) as db:
        context: TaskContext = TaskContext(db, reporter, **fields)
        return run(context, options), _get_picklable_fields(context)
