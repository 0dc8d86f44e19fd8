"""One build, from the command to the atomic rename.

    resolve the config ─ select tasks ─ execute the DAG on a working copy ─ run checks ─ publish

Continue with executor.py, scheduler.py and dataset/working_copy.py.
"""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from wordlore.builder import report_format, stages
from wordlore.builder.check_files import resolve_accepted_checks
from wordlore.builder.command import Command
from wordlore.builder.config import LIST_OPTION, load_flag_files, resolve_config
from wordlore.builder.executor import Executor, TaskResult
from wordlore.builder.input_files import PATHS_FILE, read_origins, serialise_origins, write_origins
from wordlore.builder.options import BUILD, CHECKS, LIMITS, REVIEW, RUN
from wordlore.builder.planner import Planner, Selection
from wordlore.builder.report import STRICT_WARNING_MESSAGE, BuildRejectedError, Report, TaskTiming
from wordlore.builder.resource_policy import create_resource_policy
from wordlore.core.errors import CorruptDatasetError, WordloreError
from wordlore.core.formatting import format_list
from wordlore.core.reporting import RecordingReporter, Reporter
from wordlore.dataset.baselines import Baselines
from wordlore.dataset.storage import get_database_path
from wordlore.dataset.working_copy import WorkingCopy, open_working_copy
from wordlore.lexicon.stage import NORMALISE
from wordlore.query.check_result import CheckResult
from wordlore.query.diff.models import Diff, fetch_headline_results
from wordlore.tasks.context import TaskContext
from wordlore.tasks.relations import drop_stage
from wordlore.tasks.stage import AnyStage, RunSettings
from wordlore.tasks.state import TaskState
from wordlore.tasks.task import Task

Result = TypeVar("Result")


def build(
    command: Command,
    reporter: Reporter,
    *,
    is_brief: bool = False,
    skipped_tasks: Collection[Task] = (),
) -> Report:
    """Bring the stages of `command` up to date and publish them, or else change nothing.

    If `is_brief`, a rebuild reports headlines only for the stages whose rules changed.
    """
    selection = replace(select_stages(command), skipped_tasks=skipped_tasks)

    def run_steps(session: BuildSession) -> None:
        with session.open_executor(stops_on_warning=True) as executor:
            executor.run_stages(selection.stages, session.enforce_checks)
        session.write_summary(is_brief)
        session.publish(executor.get_output_files())

    return _run_on_working_copy(command, selection, reporter, run_steps)


def check(command: Command, reporter: Reporter, *, is_brief: bool = False) -> Report:
    """Report whether `build` would succeed for `command`, and discard the results."""
    selection = select_stages(command)
    table_stages = [stage for stage in selection.stages if not stage.is_site]
    site_stages = [stage for stage in selection.stages if stage.is_site]

    def run_steps(session: BuildSession) -> None:
        with session.open_executor(stops_on_warning=False) as executor:
            executor.run_stages(table_stages, session.run_checks)
            try:
                executor.run_stages(list(filter(session.can_fail, site_stages)), lambda: None)
            except WordloreError as error:
                session.report.checks.append(CheckResult("site", "error", "", error=str(error)))
        session.write_summary(is_brief)

    return _run_on_working_copy(command, selection, reporter, run_steps)


def query_temporary_build(
    command: Command, reporter: Reporter, run_query: Callable[[Path], Result]
) -> Result:
    """Build `command` without publishing, and return `run_query` of the resulting dataset."""
    selection, results = select_stages(command), []

    def run_steps(session: BuildSession) -> None:
        with session.open_executor(stops_on_warning=False) as executor:
            executor.run_stages(selection.stages, lambda: None)
        with session.open_unpublished() as dataset:
            results.append(run_query(dataset))

    _run_on_working_copy(command, selection, reporter, run_steps)
    return results[0]


def select_stages(command: Command) -> Selection:
    """Return the stages that `command` must bring up to date."""
    has_site = command.get_options(BUILD).site
    targets = command.targets or [stage for stage in stages.STAGES if has_site or not stage.is_site]
    return Selection.from_targets(targets, force=command.get_options(RUN).force)


def _run_on_working_copy(
    command: Command,
    selection: Selection,
    reporter: Reporter,
    run_steps: Callable[["BuildSession"], None],
) -> Report:
    """Call `run_steps`. On a corrupt dataset, a full build with --force recovers and retries."""
    # Validate the command and read its files before anything is written.
    forgotten_names = command.get_forgotten_names()
    command = replace(command, flags=load_flag_files(command.flags))
    run = command.get_run_settings(reporter)
    output_paths = [path for stage in selection.stages for path in stage.output_paths]

    def run_session(open_database: Callable[[WorkingCopy], None]) -> Report:
        with open_working_copy(
            run.dataset, output_paths, reporter, run.thread_count, run.temp_dir
        ) as working_copy:
            open_database(working_copy)
            session = BuildSession(command, selection, run, working_copy)
            run_steps(session)
            return session.report

    def recover(working_copy: WorkingCopy) -> None:
        has_list = command.config or LIST_OPTION in {*command.flags, *forgotten_names}
        if not (working_copy.open_for_recovery() or has_list):
            raise CorruptDatasetError(
                f"{get_database_path(run.dataset)} is corrupt, and its options are unreadable. "
                "Run `wordlore build --force` with the list and its options, or with --reset for "
                "the default list."
            )

    try:
        return run_session(WorkingCopy.open)
    except CorruptDatasetError:
        if command.targets or not command.get_options(RUN).force:
            raise
    return run_session(recover)


class BuildSession:
    """The steps of a build on an open working copy. `build` and `check` choose which to run."""

    def __init__(
        self, command: Command, selection: Selection, run: RunSettings, working_copy: WorkingCopy
    ) -> None:
        self._command, self._selection, self._run = command, selection, run
        self._working_copy, self._db = working_copy, working_copy.db
        self._review_options = command.get_options(REVIEW)
        self._is_verbose = command.get_options(RUN).verbose
        self._state = TaskState(self._db)
        config_reporter = RecordingReporter(run.reporter)
        self._config = resolve_config(
            command.flags,
            command.project_values,
            command.get_forgotten_names(),
            self._state,
            run.dataset,
            config_reporter,
        )
        self._accepted_checks = resolve_accepted_checks(
            self._review_options.accept, self._config[CHECKS].check
        )
        working_copy.set_resource_limits(self._config[LIMITS].get_limits(run.thread_count))
        self._planner = Planner(selection, self._config, self._db, self._state, run.dataset)
        self._was_checked = self._state.is_checked()
        self._baselines = Baselines.locate(
            run.dataset,
            has_words=self._db.is_stage_built(NORMALISE.name),
            is_checked=self._was_checked,
            has_site=self._has_site(),
        )
        self._previous_origins = read_origins(
            run.dataset, self._state.get_stored_values(stages.get_stored_option_sets())
        )
        self._diffs: dict[Path, Diff] = {}
        self._is_same_list = False
        self.report = Report(str(run.dataset), warnings=config_reporter.warnings)

    @contextmanager
    def open_executor(self, *, stops_on_warning: bool) -> Iterator[Executor]:
        """With `stops_on_warning`, --strict aborts after the first stage that has a warning."""
        working_copy, reporter = self._working_copy, self._run.reporter
        context: TaskContext = TaskContext(
            self._db,
            reporter,
            working_copy.resources,
            working_copy.temp_directory,
            working_copy.staging_directory,
            self._run.dataset,
            diffs=self._diffs,
            last_site=self._baselines.site,
        )

        def on_stage_complete(stage: AnyStage, results: list[TaskResult]) -> None:
            self._report_stage(stage, results)
            if stops_on_warning and self._review_options.strict and self.report.warnings:
                self.report.update_outcome(is_strict=True)
                message = f"{STRICT_WARNING_MESSAGE} The last good build is untouched."
                raise BuildRejectedError(message, self.report)

        with create_resource_policy(working_copy, self._selection.tasks, reporter) as policy:
            yield Executor(
                self._planner, working_copy, policy, context, on_stage_complete, self._is_verbose
            )

    @contextmanager
    def open_unpublished(self) -> Iterator[Path]:
        """Yield a directory in which `open_dataset` finds the working copy's contents."""
        with self._working_copy.close_temporarily():
            yield self._working_copy.path.parent

    def can_fail(self, stage: AnyStage) -> bool:
        """Return whether running `stage` could fail the build. Under --strict any warning can."""
        return self._review_options.strict or stage.can_fail(self._config[stage])

    def run_checks(self) -> None:
        """Compare the tables with the last that passed the checks, and run the checks on them."""
        report, baseline = self.report, self._baselines.checked
        checks = None if self._review_options.skip_checks else self._config[CHECKS].check
        if self._working_copy.has_changes:
            self._save_state()
        if self._state.is_checked():  # No result can have changed.
            report.changes, baseline, self._is_same_list = Diff([], [], {}), None, True
        if baseline or checks:
            from wordlore.builder.review import review_working_copy  # Slow to import.

            self._is_same_list |= review_working_copy(
                self._run, self._working_copy, baseline, checks, report
            )
        elif self._working_copy.has_changes:
            # DuckDB serialises a new view's SQL differently from one loaded from disk. A review
            # reloads the database too.
            self._working_copy.reconnect()
        if baseline and report.changes:
            self._diffs[baseline] = report.changes
        report.checks = [result.accept_if_named(self._accepted_checks) for result in report.checks]

    def enforce_checks(self) -> None:
        """Raise if a check fails. A check may read any table, so a partial build runs none."""
        if not all(stage.is_site or stage in self._selection.stages for stage in stages.STAGES):
            return
        self.run_checks()
        reporter, is_strict = self._run.reporter, self._review_options.strict
        for result in self.report.checks:
            if result.outcome == "warned":
                reporter.warn("\n".join(report_format.format_check(result)))
            elif result.outcome == "accepted":
                reporter.note(report_format.format_check(result)[0])
        self.report.update_outcome(is_strict=is_strict)
        if not self.report.is_ok:
            message = "\n".join(report_format.format_failure(self.report, is_strict))
            raise BuildRejectedError(message, self.report)
        if not self._state.is_checked():
            self._working_copy.start_writing()
            self._state.save_checked_hash()
        self._working_copy.start_flushing()

    def write_summary(self, is_brief: bool) -> None:
        """Add the outcome, the headlines and, unless `is_brief`, the results to the report."""
        report = self.report
        report.update_outcome(is_strict=self._review_options.strict)
        reported_stages = self._command.targets or self._selection.stages
        if is_brief and report.changes and self._is_same_list and not self._is_verbose:
            reported_stages = tuple(filter(report.changes.has_new_rules, reported_stages))
        summaries = (stage.format_summary(self._db) for stage in reported_stages)
        decode = self._db.alphabet.decode
        report.headlines = [decode(line) for summary in summaries for line in summary]
        report.answers = (
            {} if is_brief else fetch_headline_results(self._db, self._selection.stages)
        )

    def publish(self, output_files: dict[str, Path]) -> None:
        """Drop the stages that this build invalidated, and replace the dataset if it changed."""
        working_copy, dataset, input_files = (
            self._working_copy,
            self._run.dataset,
            self._config.files,
        )
        invalidated_stages = self._planner.find_invalidated_stages()
        if invalidated_stages or self._state.stored_options != self._config.serialise_stored():
            working_copy.start_writing()
        if working_copy.has_changes:
            for stage in invalidated_stages:
                drop_stage(self._db, self._state, stage)
            self._save_state()
            is_newly_unchecked = self._was_checked and not self._state.is_checked()
            baseline_files = self._baselines.select_files(
                has_new_results=is_newly_unchecked
                or bool(self.report.news or self.report.changed_puzzle_count),
                has_site=self._has_site(),
            )
            paths_file = working_copy.staging_directory / PATHS_FILE
            paths_text = serialise_origins(dataset, input_files, self._previous_origins)
            paths_file.write_text(paths_text, "utf-8")
            working_copy.publish(output_files, {**baseline_files, PATHS_FILE: paths_file})
        write_origins(dataset, input_files)
        if invalidated_stages:
            names = format_list(stage.name for stage in invalidated_stages)
            self._run.reporter.note(f"Now out of date: {names}. Run `wordlore build` to rebuild.")

    def _report_stage(self, stage: AnyStage, results: list[TaskResult]) -> None:
        """Collect the timings and warnings of `stage`. Replay cached warnings only on request."""
        reporter = self._run.reporter
        if self._is_verbose or stage in (self._command.targets or ()):
            for line in report_format.format_cache_use(stage, results, is_verbose=self._is_verbose):
                reporter.note(line)
        for result in results:
            self.report.timings.append(
                TaskTiming(result.task.name, result.seconds, result.is_cached)
            )
            self.report.warnings += result.record.warnings
            if result.is_cached and (self._is_verbose or self._review_options.strict):
                for warning in result.record.warnings:
                    reporter.warn(warning)

    def _save_state(self) -> None:
        input_files = [file for files in self._config.files.values() for file in files]
        self._state.save_records()
        self._state.save_options(self._config.serialise_stored(), input_files)

    def _has_site(self) -> bool:
        return any(stage.is_site and self._db.is_stage_built(stage.name) for stage in stages.STAGES)
