"""Report what a dataset was built from and which stages are stale. Nothing here writes."""

from dataclasses import dataclass
from pathlib import Path

from wordlore.builder import stages
from wordlore.builder.build import select_stages
from wordlore.builder.check_files import resolve_accepted_checks
from wordlore.builder.command import Command
from wordlore.builder.config import load_flag_files, resolve_config
from wordlore.builder.options import CHECKS, REVIEW
from wordlore.builder.planner import Planner, TaskPlan
from wordlore.core.options import format_option_value
from wordlore.core.reporting import Reporter
from wordlore.dataset import schema
from wordlore.dataset.connect import open_dataset
from wordlore.dataset.database import Database
from wordlore.dataset.errors import translate_io_errors
from wordlore.dataset.storage import create_connection, resolve_database_path
from wordlore.tasks.stage import AnyStage
from wordlore.tasks.state import TaskState


@dataclass(frozen=True)
class SourceFile:
    #: The key of wordlore.toml that names the file: lists, exclude and so on.
    option: str
    name: str
    sha256: str


@dataclass(frozen=True)
class StageStatus:
    name: str
    is_current: bool
    #: Why it is stale, or None if it is current.
    reason: str | None
    #: The warnings of its last run.
    warnings: list[str]

    def format_dry_run(self) -> str:
        """Return a sentence that says what a build would do with the stage."""
        action = f"would run, as {self.reason}" if self.reason else "would be skipped"
        return f"{self.name}: {action}."


@dataclass(frozen=True)
class Status:
    """Its fields are the keys of `status --format json`."""

    dataset: str
    #: The release of Wordlore that last ran a stage, or None if none has run.
    version: str | None
    files: list[SourceFile]
    #: The other options that are not at their defaults, by their keys in wordlore.toml.
    options: dict[str, object]
    #: The options of the last build that wordlore.toml lacks, as text. Empty outside a project.
    not_in_config: dict[str, str]
    headlines: list[str]
    is_current: bool
    stages: list[StageStatus]


def get_status(command: Command, reporter: Reporter, *, must_exist: bool = False) -> Status:
    """Plan `command`. A missing dataset is an error if `must_exist`, and otherwise empty."""
    dataset, selection, project = command.dataset, select_stages(command), command.config
    flags = load_flag_files(command.flags)
    with (
        translate_io_errors(dataset, f"read {dataset}", "Check the path."),
        _open_or_create_empty(dataset, must_exist) as db,
    ):
        state = TaskState(db)
        config = resolve_config(
            flags, command.project_values, command.get_forgotten_names(), state, dataset, reporter
        )
        resolve_accepted_checks(
            command.get_options(REVIEW).accept, config[CHECKS].check
        )  # Validates.
        planner = Planner(selection, config, db, state, dataset)
        plans = planner.plan_tasks()
        statuses = [_get_stage_status(stage, plans, state) for stage in selection.stages]
        built_stages = filter(planner.has_all_tables, stages.STAGES)
        headlines = [line for stage in built_stages for line in stage.format_summary(db)]
    all_options = stages.get_all_options()
    stored_values = [
        (all_options[name], value)
        for name, value in state.get_stored_values((*stages.STAGES, CHECKS)).items()
    ]
    versions = {record.version for record in state.records.values()}
    return Status(
        dataset=str(dataset),
        version=max(versions, key=lambda version: [*map(int, version.split("."))], default=None),
        files=[
            SourceFile(option.key, **vars(file))
            for option, files in stored_values
            if option.load
            for file in files
        ],
        options={
            option.key: list(value) if option.is_repeatable else value
            for option, value in stored_values
            if not option.load
        },
        not_in_config={
            option.key: format_option_value(value) or ""
            for option, value in stored_values
            if project and not (option.build_name in project.values or option.is_list)
        },
        headlines=headlines,
        is_current=all(status.is_current for status in statuses),
        stages=statuses,
    )


def _open_or_create_empty(dataset: Path, must_exist: bool) -> Database:
    if must_exist or resolve_database_path(dataset).exists():
        return open_dataset(dataset)
    db = Database(create_connection())
    schema.create(db)
    return db


def _get_stage_status(stage: AnyStage, plans: list[TaskPlan], state: TaskState) -> StageStatus:
    """Prefer a task's own reason, which is more informative than a stale dependency."""
    stale_plans = [plan for plan in plans if plan.stage is stage and plan.reason]
    reason = min(stale_plans, key=lambda plan: plan.is_blocked).reason if stale_plans else None
    records = [state.records[task.name] for task in stage.tasks if task.name in state.records]
    warnings = [warning for record in records for warning in record.warnings]
    return StageStatus(stage.name, not reason, reason, warnings)
