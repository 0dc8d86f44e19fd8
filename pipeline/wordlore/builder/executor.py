"""Execute the task DAG on a working copy, and record each task's outputs.

Only `_run_task` runs on a worker thread. Planning, dropping old relations, and writing `settings`
and the task state all happen on the scheduler's thread, so those have a single writer.
"""

import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from wordlore.builder.planner import Planner, TaskPlan, get_stage
from wordlore.builder.resource_policy import ResourcePolicy
from wordlore.builder.scheduler import run_dag, sort_by_longest_path
from wordlore.builder.task_reporter import BufferedReporter
from wordlore.core.cancellation import CancellationToken
from wordlore.core.errors import WordloreError
from wordlore.core.hashing import hash_json
from wordlore.core.options import format_option_value
from wordlore.core.reporting import RecordingReporter
from wordlore.dataset import outputs
from wordlore.dataset.database import ENCODED_SCHEMA, quote_identifier
from wordlore.dataset.errors import translate_memory_errors
from wordlore.dataset.working_copy import WorkingCopy
from wordlore.tasks import relations
from wordlore.tasks.context import TaskContext
from wordlore.tasks.stage import AnyStage
from wordlore.tasks.state import TaskRecord
from wordlore.tasks.task import DatabaseAccess, Task


@dataclass(frozen=True)
class TaskResult:
    task: Task
    record: TaskRecord
    is_cached: bool
    #: The elapsed time in this build. `record.seconds` is that of the task's last run.
    seconds: float


@dataclass(frozen=True, eq=False)
class Barrier:
    """An exclusive node between the table tasks and the tasks with `runs_after_checks`."""

    run: Callable[[], None]


Node = Task | Barrier
#: Exceeds the estimated seconds of any path.
_EXCLUSIVE_COST = 1000


def _get_cost(task: Task) -> float:
    """Exclusive tasks go first: later, they would keep cores idle while long tasks finish."""
    is_exclusive = task.database_access is DatabaseAccess.EXCLUSIVE
    return _EXCLUSIVE_COST if is_exclusive else task.estimated_seconds


@dataclass
class Executor:
    """The `NodeRunner` for tasks: it skips those that are current and runs the others."""

    planner: Planner
    working_copy: WorkingCopy
    policy: ResourcePolicy
    #: Each task gets a copy, with its own connection, reporter and inputs.
    context_template: TaskContext
    #: Called with the results of each stage's tasks, in the order of the stages.
    on_stage_complete: Callable[[AnyStage, list[TaskResult]], None]
    #: Whether to repeat the notes that a task also gave in its previous run.
    is_verbose: bool = False

    def __post_init__(self) -> None:
        self.results: dict[Task, TaskResult] = {}
        self._db, self._state = self.working_copy.db, self.planner.state
        self._selection = self.planner.selection
        self._plans: dict[Task, TaskPlan] = {}
        self._running: dict[Task, TaskContext] = {}
        self._finished: set[Node] = set()
        self._token = CancellationToken()
        #: For the nodes whose turn to report has not passed, in reporting order.
        self._reporters: dict[Node, BufferedReporter] = {}
        self._progress: dict[AnyStage, ExitStack] = {}

    def run_stages(self, stages: Sequence[AnyStage], run_checks: Callable[[], None]) -> None:
        """Bring `stages` up to date. `run_checks` is called as soon as the tables are built."""
        for stage in stages:
            self._drop_obsolete_outputs(stage)
        self._write_settings(stages)
        graph = self._create_graph(stages, Barrier(run_checks))
        reporter = self.context_template.reporter
        self._reporters = {node: BufferedReporter(reporter, self._token) for node in graph}
        tasks = [node for node in graph if isinstance(node, Task)]
        if self.policy.max_workers > 1:
            graph = sort_by_longest_path(graph, {task: _get_cost(task) for task in tasks})
        gil_bound_tasks = {task for task in tasks if task.is_gil_bound}
        try:
            self._report_in_order()
            run_dag(graph, self, self.policy.max_workers, gil_bound_tasks)
        finally:
            for progress in self._progress.values():
                progress.close()
            for buffered_reporter in self._reporters.values():
                buffered_reporter.release()

    def get_output_files(self) -> dict[str, Path]:
        """Return the directory that now holds each selected output file; nothing if none is new."""
        results = [result for result in self.results.values() if result.task.writes_files]
        if all(result.is_cached for result in results):
            return {}
        dataset = self.context_template.dataset
        return {
            name: dataset if result.is_cached else self._get_staging_directory(result.task)
            for result in results
            for name in result.record.files
        }

    def is_exclusive(self, node: Node) -> bool:
        if isinstance(node, Barrier):
            return True
        return self.policy.is_exclusive(node) and bool(self._plan(node).reason)

    def start(self, node: Node) -> Callable[[], TaskRecord | None] | None:
        if isinstance(node, Barrier):
            return node.run
        plan = self._plan(node)
        if not plan.reason:
            return None
        self.working_copy.start_writing()  # Only the first call reconnects, before any task runs.
        self.policy.prepare(node)
        if plan.stage not in self._progress:
            progress = self._progress[plan.stage] = ExitStack()
            progress.enter_context(self._reporters[node].track_progress(plan.stage.name))
        context = self._create_context(plan)
        if not (node.writes_files or context.is_update):
            self._drop_previous_relations(plan)
        self._running[node] = context
        self.policy.set_thread_count(self._running)
        return partial(self._run_task, plan, context)

    def finish(self, node: Node, record: TaskRecord | None) -> None:
        if isinstance(node, Task):
            if record:
                self._store_record(node, record, self._running.pop(node))
                self.policy.set_thread_count(self._running)
            seconds = record.seconds if record else 0.0
            self.results[node] = TaskResult(
                node, self._state.records[node.name], not record, seconds
            )
            stage = get_stage(node)
            if stage in self._progress and self.results.keys() >= {*self._get_tasks(stage)}:
                self._progress.pop(stage).close()
        self._finished.add(node)
        self._report_in_order()

    def interrupt(self) -> None:
        self._token.cancel()

    def _get_tasks(self, stage: AnyStage) -> list[Task]:
        return self._selection.get_stage_tasks(stage)

    def _create_graph(self, stages: Sequence[AnyStage], barrier: Barrier) -> dict[Node, list[Node]]:
        """Return each node's dependencies, in reporting order: tables, `barrier`, the site."""
        tasks = [task for stage in stages for task in self._get_tasks(stage)]

        def get_dependencies(task: Task) -> list[Node]:
            declared = (*task.dependencies, *task.order_only_dependencies)
            selected: list[Node] = [other for other in declared if other in tasks]
            return [*selected, barrier] if task.runs_after_checks else selected

        table_tasks = [task for task in tasks if not get_stage(task).is_site]
        graph: dict[Node, list[Node]] = {task: get_dependencies(task) for task in table_tasks}
        graph[barrier] = list(table_tasks)
        return graph | {task: get_dependencies(task) for task in tasks if task not in graph}

    def _plan(self, task: Task) -> TaskPlan:
        if task not in self._plans:
            self._plans[task] = self.planner.plan_task(task)
        return self._plans[task]

    def _report_in_order(self) -> None:
        """Release the messages of each finished node in turn, then of the first unfinished one."""
        for node, reporter in list(self._reporters.items()):
            reporter.release()
            if node not in self._finished:
                return
            del self._reporters[node]
            if isinstance(node, Task):
                tasks = self._get_tasks(stage := get_stage(node))
                if self._reporters.keys().isdisjoint(tasks):
                    self.on_stage_complete(stage, [self.results[task] for task in tasks])

    def _drop_obsolete_outputs(self, stage: AnyStage) -> None:
        """Drop all of `stage` if other code built it: its tasks and relations may have differed."""
        code_hashes = {task.code_hash for task in stage.tasks}
        records = self._state.get_stage_records(stage)
        if any(record.relations and record.code_hash not in code_hashes for record in records):
            self.working_copy.start_writing()
            relations.drop_stage(self._db, self._state, stage)
            self.working_copy.checkpoint()
            self.planner.catalog = relations.list_relations(self._db)
        task_names = {task.name for task in stage.tasks}
        for name, record in list(self._state.records.items()):
            if record.stage == stage.name and name not in task_names:
                del self._state.records[name]

    def _drop_previous_relations(self, plan: TaskPlan) -> None:
        record = self._state.records.get(plan.task.name)
        previous_relations = record.relations if record else {}
        for name in plan.task.public_relations:
            kind = self.planner.catalog.get(f"main.{name}")
            if kind and kind != previous_relations.get(f"main.{name}"):
                raise WordloreError(
                    f"The dataset has a {kind} named {name} that Wordlore did not create, and the "
                    f"{plan.stage.name} stage needs that name. Rename it, or choose another "
                    "--dataset."
                )
        relations.drop_relations(self._db, previous_relations)
        schema = quote_identifier(plan.stage.work_schema)
        self._db.connection.execute(f"create schema if not exists {schema}")
        # Dropped blocks are reused only after a checkpoint, which a running task could block.
        if "table" in previous_relations.values() and not self._running:
            self.working_copy.checkpoint()

    def _create_context(self, plan: TaskPlan) -> TaskContext:
        task, key = plan.task, plan.key
        record = self._state.records.get(task.name)
        reported_notes = record.notes if record and not self.is_verbose else []
        result_options = {
            option.name: key.options[option.name]
            for option in plan.stage.declared_options
            if option.changes_result and option.name in key.options
        }
        code_hash = hash_json([key.code_hash, key.libraries])
        return replace(
            self.context_template,
            reporter=RecordingReporter(self._reporters[task], reported_notes),
            resources=self.policy.get_task_resources(task),
            staging_directory=self._get_staging_directory(task),
            inputs=plan.inputs,
            external_input=plan.external_input,
            upstream_options=self.planner.config.get_values(task.upstream_option_names),
            previous_output=record.output if record else None,
            is_update=task.is_incremental and plan.can_update and self._has_same_schema(task),
            is_forced=plan.stage in self._selection.forced_stages,
            code_hash=code_hash,
            config_hash=hash_json([code_hash, result_options]),
            stored_relation_keys=(
                self._state.fetch_relation_keys(task.name) if task.persistent_relations else {}
            ),
            metadata={},
            relation_keys={},
        )

    def _has_same_schema(self, task: Task) -> bool:
        """Return whether the public relations of `task` are in the schema that it writes now."""
        names = self._state.records[task.name].relations
        was_encoded = any(name.startswith(f"{ENCODED_SCHEMA}.") for name in names)
        return not task.public_relations or was_encoded == self._db.alphabet.is_encoded

    def _get_staging_directory(self, task: Task) -> Path:
        return self.working_copy.staging_directory / task.name

    def _run_task(self, plan: TaskPlan, context: TaskContext) -> TaskRecord:
        """Run the task of `plan`, and return its record without its relations."""
        task, key, start_time = plan.task, plan.key, time.perf_counter()
        if task.writes_files:
            context.staging_directory.mkdir()
        with (
            self._token.activate(),
            translate_memory_errors(context.resources, f"the {plan.stage.name} stage"),
        ):
            output = self.policy.run(task, context, self.planner.config[plan.stage])
        if output is None:
            output = hash_json([context.config_hash, key.inputs, key.external_hash])
        assert isinstance(context.reporter, RecordingReporter)
        return replace(
            key,
            output=output,
            files=outputs.hash_files(context.staging_directory) if task.writes_files else {},
            metadata={name: format_option_value(value) for name, value in context.metadata.items()},
            notes=context.reporter.notes,
            warnings=context.reporter.warnings,
            retry_reason=context.retry_reason,
            seconds=round(time.perf_counter() - start_time, 3),
        )

    def _store_record(self, task: Task, record: TaskRecord, context: TaskContext) -> None:
        stage, previous_record = get_stage(task), self._state.records.get(task.name)
        relations.create_decoding_views(self._db, task)
        task_relations = relations.find_declared_relations(self._db, stage, task)
        self._state.records[task.name] = replace(record, relations=task_relations)
        if task.persistent_relations:
            relations.drop_unused_persistent_relations(self._db, task, context.relation_keys)
            self._state.save_relation_keys(task.name, context.relation_keys)
        if task is stage.final_task:  # Dependents may ask whether the stage is built.
            self._state.save_records()
        if record.metadata != (previous_record.metadata if previous_record else {}):
            self._write_settings([stage])
        if "alphabet" in task.public_relations:
            self._db.load_alphabet()

    def _write_settings(self, stages: Sequence[AnyStage]) -> None:
        """Update the rows of `settings` for each of `stages` whose rows changed."""
        changed_settings = {}
        for stage in stages:
            rows = self._collect_settings(stage)
            non_null_rows = {name: value for name, value in rows.items() if value is not None}
            if self._db.get_settings(stage.name) != non_null_rows:
                changed_settings[stage.name] = rows
        if changed_settings:
            self.working_copy.start_writing()
            self._db.write_settings(changed_settings)

    def _collect_settings(self, stage: AnyStage) -> dict[str, str | None]:
        """Return the published options of `stage` and the metadata of its tasks."""
        values = self.planner.config[stage]
        rows = {
            option.name: format_option_value(getattr(values, option.name))
            for option in stage.declared_options
            if option.is_published
        }
        for task in self._get_tasks(stage):
            if record := self._state.records.get(task.name):
                rows |= record.metadata
        return rows
