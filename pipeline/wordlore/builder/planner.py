"""Select the tasks of a command and decide which are stale, for `build`, `check` and `status`."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from wordlore.builder import stages
from wordlore.builder.config import BuildConfig
from wordlore.core.formatting import format_list
from wordlore.core.hashing import hash_json
from wordlore.core.options import Option, format_option_value, serialise_options
from wordlore.dataset import outputs
from wordlore.dataset.database import ENCODED_SCHEMA, Database
from wordlore.tasks.relations import list_relations
from wordlore.tasks.stage import AnyStage
from wordlore.tasks.state import TaskRecord, TaskState
from wordlore.tasks.task import Task

_CODE_CHANGED = "Wordlore itself has changed"
_MAX_LISTED_FILES = 5


@dataclass(frozen=True)
class Selection:
    """The part of the task DAG that a command brings up to date."""

    #: In topological order.
    stages: tuple[AnyStage, ...]
    #: The stages whose tasks run even if they are current.
    forced_stages: Collection[AnyStage] = ()
    #: Tasks that do not run. Their dependents run without those inputs.
    skipped_tasks: Collection[Task] = ()

    @classmethod
    def from_targets(cls, targets: Collection[AnyStage], *, force: bool = False) -> "Selection":
        """Select `targets` and their transitive dependencies. `force` applies to `targets` only."""
        required = set(targets)
        for stage in reversed(stages.STAGES):
            if stage in required:
                required |= {
                    get_stage(other) for task in stage.tasks for other in task.dependencies
                }
        selected = tuple(stage for stage in stages.STAGES if stage in required)
        return cls(selected, targets if force else ())

    def get_stage_tasks(self, stage: AnyStage) -> list[Task]:
        return [task for task in stage.tasks if task not in self.skipped_tasks]

    @property
    def tasks(self) -> list[Task]:
        return [task for stage in self.stages for task in self.get_stage_tasks(stage)]


def get_stage(task: Task) -> AnyStage:
    return next(stage for stage in stages.STAGES if task in stage.tasks)


@dataclass(frozen=True)
class TaskPlan:
    """Whether one task must run, and with which inputs."""

    stage: AnyStage
    task: Task
    #: Why the task is stale, or None if it is current.
    reason: str | None
    #: Its present cache key, as a record with no outputs.
    key: TaskRecord
    inputs: Mapping[str, Any]
    external_input: Any = None
    #: Only its inputs changed, and the tables of its previous run are intact.
    can_update: bool = False
    #: It is stale only because a dependency is.
    is_blocked: bool = False


class Planner:
    """Compares the cache keys that `config` implies with the records in `state`."""

    def __init__(
        self,
        selection: Selection,
        config: BuildConfig,
        db: Database,
        state: TaskState,
        dataset: Path,
    ) -> None:
        self.selection, self.config, self.state = selection, config, state
        self._db, self._dataset = db, dataset
        #: The kind of each table and view before any task ran. Only a task changes its own.
        self.catalog = list_relations(db)

    def plan_tasks(self) -> list[TaskPlan]:
        """Plan every selected task without running any."""
        plans: dict[Task, TaskPlan] = {}
        for task in self.selection.tasks:
            stale_stages = [
                plans[other].stage for other in task.dependencies if plans[other].reason
            ]
            plans[task] = self.plan_task(task, list(dict.fromkeys(stale_stages)))
        return list(plans.values())

    def plan_task(self, task: Task, stale_stages: Collection[AnyStage] = ()) -> TaskPlan:
        """Plan `task`. Its inputs are unknown if it has dependencies in `stale_stages`."""
        stage = get_stage(task)
        options = self.config[stage]
        inputs, external_input = {}, None
        if not stale_stages:
            inputs = self._get_inputs(task, self.selection.skipped_tasks)
            if task.read_external_input:
                external_input = task.read_external_input(self._db, options)
        upstream_options = self.config.serialise_values(task.upstream_option_names)
        key = TaskRecord(
            stage.name,
            code_hash=task.code_hash,
            libraries=task.get_library_versions(),
            options=serialise_options(stage.get_task_options(task), options),
            inputs=_hash_inputs(inputs),
            external_hash=hash_json([external_input, upstream_options]),
        )
        plan = TaskPlan(stage, task, None, key, inputs, external_input)
        plan = self._compare_key(plan, stale_stages)
        return plan if plan.reason else replace(plan, reason=self._check_outputs(stage, task))

    def find_invalidated_stages(self) -> list[AnyStage]:
        """Return the built stages outside the selection whose inputs have changed."""
        invalidated: list[AnyStage] = []

        def has_new_inputs(stage: AnyStage, task: Task) -> bool:
            # The rest of the key is taken as recorded: new options or code leave results valid.
            key = replace(
                self.state.records[task.name], inputs=_hash_inputs(self._get_inputs(task))
            )
            stale_stages = {*map(get_stage, task.dependencies)}.intersection(invalidated)
            return bool(
                self._compare_key(TaskPlan(stage, task, None, key, {}), stale_stages).reason
            )

        for stage in stages.STAGES:
            if stage not in self.selection.stages and self._db.is_stage_built(stage.name):
                tasks = [task for task in stage.tasks if task.name in self.state.records]
                if any(has_new_inputs(stage, task) for task in tasks):
                    invalidated.append(stage)
        return invalidated

    def has_all_tables(self, stage: AnyStage) -> bool:
        """Return whether `stage` is built and none of its tables has been dropped."""
        records = self.state.get_stage_records(stage)
        return self._db.is_stage_built(stage.name) and not any(
            map(self._find_missing_table, records)
        )

    def _get_inputs(self, task: Task, skipped_tasks: Collection[Task] = ()) -> dict[str, Any]:
        records = self.state.records
        names = [other.name for other in task.dependencies if other not in skipped_tasks]
        return {name: records[name].output for name in names if name in records}

    def _compare_key(self, plan: TaskPlan, stale_stages: Collection[AnyStage]) -> TaskPlan:
        """Return `plan` with the first reason, if any, why its key differs from the record."""
        stage, task, key = plan.stage, plan.task, plan.key
        record = self.state.records.get(task.name)
        if record is None:
            stage_records = self.state.get_stage_records(stage)
            is_new_task = any(other.code_hash != key.code_hash for other in stage_records)
            return replace(
                plan, reason=_CODE_CHANGED if is_new_task else "it has not run on this list"
            )
        if reason := _describe_config_change(stage.get_task_options(task), record, key):
            return replace(plan, reason=reason)
        if stage in self.selection.forced_stages:
            return replace(plan, reason="--force is given")
        if stale_stages:
            names = format_list(other.name for other in stale_stages)
            return replace(plan, reason=f"it depends on {names}", is_blocked=True)
        if reason := _describe_input_change(task, record, key):
            return replace(plan, reason=reason, can_update=not self._find_missing_table(record))
        return plan

    def _check_outputs(self, stage: AnyStage, task: Task) -> str | None:
        """Return why `task` must rerun although its cache key is unchanged, if it must."""
        record = self.state.records[task.name]
        if table := self._find_missing_table(record):
            return f"its table {table} has been dropped"
        if path := outputs.find_modified_file(self._dataset, record.files):
            return f"{path} is missing or modified"
        if stage.is_site and task is stage.final_task:
            current_files = {name for other in self.state.records.values() for name in other.files}
            if path := outputs.find_stale_file(self._dataset, current_files):
                return f"{path} is left over from another build"
        return record.retry_reason

    def _find_missing_table(self, record: TaskRecord) -> str | None:
        for name, kind in record.relations.items():
            if kind != "macro" and self.catalog.get(name) != kind:
                return name.removeprefix("main.").removeprefix(f"{ENCODED_SCHEMA}.")
        return None


def _hash_inputs(inputs: Mapping[str, Any]) -> dict[str, str]:
    return {name: hash_json(value) for name, value in inputs.items()}


def _describe_config_change(
    options: Iterable[Option], record: TaskRecord, key: TaskRecord
) -> str | None:
    """Describe how the options, code or libraries of `key` differ from `record`, if they do."""
    if record.options != key.options:
        changes = (
            _describe_option_change(
                option, *(side.options.get(option.name) for side in (record, key))
            )
            for option in options
        )
        return format_list(filter(None, changes)) or "its options have changed"
    if record.code_hash != key.code_hash:
        return _CODE_CHANGED
    library_changes = [
        f"{name} was {record.libraries.get(name) or 'not installed'} "
        f"and is now {version or 'not installed'}"
        for name, version in key.libraries.items()
        if record.libraries.get(name) != version
    ]
    return format_list(library_changes) if library_changes else None


def _describe_option_change(option: Option, old: Any, new: Any) -> str | None:
    """Describe the change between two serialised values. None stands for the default."""
    if option.load:
        old_files, new_files = (
            {(file["name"], file["sha256"]) for file in files or ()} for files in (old, new)
        )
        old, new = (sorted({name for name, _ in files}) for files in (old_files, new_files))
        if old == new:
            edited_names = sorted(name for name, _ in new_files - old_files)[:_MAX_LISTED_FILES]
            return f"{format_list(edited_names)} changed" if edited_names else None
        old, new = old[:_MAX_LISTED_FILES], new[:_MAX_LISTED_FILES]
    old_text, new_text = (
        format_option_value(option.default if value is None else value) or "not given"
        for value in (old, new)
    )
    return None if old_text == new_text else f"{option.label} was {old_text} and is now {new_text}"


def _describe_input_change(task: Task, record: TaskRecord, key: TaskRecord) -> str | None:
    if (record.inputs, record.external_hash) == (key.inputs, key.external_hash):
        return None
    stage_names = dict.fromkeys(
        get_stage(other).name
        for other in task.dependencies
        if record.inputs.get(other.name) != key.inputs.get(other.name)
    )
    if not stage_names:
        return "an external input has changed"
    return f"the output of {format_list(stage_names)} has changed"
