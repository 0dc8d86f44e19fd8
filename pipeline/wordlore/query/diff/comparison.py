"""Compare the words and game results of two datasets, following each stage's `DiffSpec`.

The old dataset is attached as `previous` and the new one as `wordlore`. For each category, both
fill a temporary table of items, and the differences go into the temporary table `changes`. A stage
may divide its results into partitions, such as the shapes of the sets, which are compared only if
both datasets store them in full.
"""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from wordlore.core.errors import DatasetNotFoundError, StageNotBuiltError
from wordlore.core.options import format_option_value
from wordlore.core.reporting import Reporter
from wordlore.core.spelling import get_display_spellings
from wordlore.dataset import baselines
from wordlore.dataset.connect import attach, create_missing_stage_error
from wordlore.dataset.database import Database, Variables
from wordlore.dataset.storage import resolve_database_path
from wordlore.games.registry import GAMES, TABLE_STAGES
from wordlore.lexicon.stage import NORMALISE
from wordlore.query.diff.models import (
    Change,
    Diff,
    SettingChange,
    describe_option_change,
    select_option_changes,
)
from wordlore.query.formats import LineBatches, format_query_result
from wordlore.query.session import open_session
from wordlore.tasks.diff_spec import DiffCategory
from wordlore.tasks.stage import AnyStage, RunSettings
from wordlore.tasks.state import TaskState

#: The number of items that a build lists for each kind of change.
_BRIEF_ITEM_LIMIT = 40
#: A build compares only the metrics of a larger partition, because the items would take minutes.
_BRIEF_MAX_PARTITION_SIZE = 1_000_000


@dataclass(frozen=True)
class Comparison:
    """The temporary table `changes` in `db`, and the differences that are not rows of it."""

    db: Database
    old_dataset: Path
    categories: list[DiffCategory] = field(default_factory=list)
    settings: list[SettingChange] = field(default_factory=list)
    not_compared: dict[str, str] = field(default_factory=dict)

    def create_diff(self, limit: int) -> Diff:
        """Return the counts, with up to `limit` items for each kind of change."""
        changed_names = {name for (name,) in self.db.fetch_rows("diff/changes:categories")}
        changes = [
            change
            for category in sorted(self.categories, key=lambda category: category.is_detail)
            for change in self._fetch_changes(category, limit, category.name in changed_names)
        ]
        return Diff(self.db.alphabet.decode(changes), self.settings, self.not_compared)

    def format_rows(self, format: str) -> LineBatches:
        """Return every change as a row in `format`."""
        if self.db.alphabet.is_encoded:
            self.db.run("diff/changes:decode")
        return format_query_result(self.db, "from changes order by subject, change, item", format)

    def _fetch_changes(
        self, category: DiffCategory, limit: int, has_changes: bool
    ) -> Iterator[Change]:
        """Yield a `Change` of up to `limit` items for each scope and kind of `category`."""
        parameters = {"subject": category.name, "item_type": category.item_type}
        rows = self.db.fetch_rows("diff/changes:counts", **parameters) if has_changes else []
        counts = {(scope, kind): count for scope, kind, count in rows}
        for scope in sorted({scope for scope, _ in counts}) if category.is_detail else [""]:
            for kind in category.change_kinds:
                count = counts.get((scope, kind), 0)
                has_items = count and limit and category.item_type != "counts"
                items = self._fetch_first_items(category, scope, kind, limit) if has_items else []
                if count or not (category.is_detail and category.transitions):
                    yield Change(category.name, kind, count, items, scope)

    def _fetch_first_items(
        self, category: DiffCategory, scope: str, kind: str, limit: int
    ) -> list[str]:
        """Return up to `limit` inoffensive items, with words in their display spellings."""
        rows = self.db.fetch_rows(
            "diff/changes:first_items",
            {"limit": limit},
            subject=category.name,
            item_type=category.item_type,
            change=kind,
            scope_prefix=f"{scope}: " if scope else "",
        )
        words = [] if category.item_type == "fragments" else [w for (item,) in rows for w in item]
        spellings = dict(zip(words, get_display_spellings(self.db, words), strict=True))
        return [" ".join(spellings.get(word, word) for word in item) for (item,) in rows]


@contextmanager
def open_comparison(run: RunSettings, old_dataset: Path | None) -> Iterator[Comparison]:
    """Compare `old_dataset` with `run.dataset`, and report skipped stages and changed options.

    If `old_dataset` is None, use the baseline: the build before the last change of results.
    """
    directory = resolve_database_path(run.dataset).parent
    with open_session(run, "compare the datasets", NORMALISE) as db:
        old_dataset = old_dataset or baselines.find_baseline_file(directory, baselines.PREVIOUS)
        if not old_dataset:
            raise DatasetNotFoundError(
                f"No earlier build is stored in {run.dataset}, because no rebuild has changed its "
                "results yet. Specify another dataset to compare with."
            )
        attach_previous(db, old_dataset)
        comparison = _compare_datasets(db, old_dataset, run.dataset, run.reporter)
        for name, reason in comparison.not_compared.items():
            run.reporter.warn(f"Not comparing {name}: {reason}")
        for change in select_option_changes(comparison.settings):
            run.reporter.note(
                f"Some changes are due to an option: {describe_option_change(change)}."
            )
        yield comparison


def compute_brief_diff(
    db: Database, old_dataset: Path, new_dataset: Path, reporter: Reporter
) -> Diff:
    """Return a diff that is fast enough for a build and short enough for the site.

    `db` has `new_dataset` open and `old_dataset` attached as `previous`.
    """
    comparison = _compare_datasets(
        db, old_dataset, new_dataset, reporter, _BRIEF_MAX_PARTITION_SIZE
    )
    return comparison.create_diff(_BRIEF_ITEM_LIMIT)


def attach_previous(db: Database, old_dataset: Path) -> None:
    """Attach `old_dataset` to `db` as `previous`. The open dataset remains the default."""
    if not resolve_database_path(old_dataset).exists():
        raise DatasetNotFoundError(
            f"There is no dataset in {old_dataset}. Specify the directory of an earlier build, or "
            f"create one with `wordlore build FILE --dataset {old_dataset}`."
        )
    attach(db, old_dataset, "previous")
    if not db.is_stage_built("normalise"):
        raise StageNotBuiltError(f"In {old_dataset}: {create_missing_stage_error(NORMALISE)}")
    old, new = db.alphabets["previous"], db.alphabet
    # The codes of different alphabets are not comparable, but the decoded words are.
    db.is_decoded = old.letters != new.letters and (old.is_encoded or new.is_encoded)
    db.use_database("wordlore")


def load_task_state(db: Database, database_name: str) -> TaskState:
    """Make the attached database `database_name` the default, and return its task state."""
    db.use_database(database_name)
    return TaskState(db)


class _StageSnapshot:
    """One stage's settings, outputs and partitions in one of the two datasets.

    Each query first makes that dataset the default, because its views use unqualified names.
    """

    def __init__(
        self, db: Database, stage: AnyStage, database_name: str, path: Path, state: TaskState
    ) -> None:
        self._db, self._stage, self._database_name, self.path = db, stage, database_name, path
        db.use_database(database_name)
        self.settings = db.get_settings(stage.name) if db.is_stage_built(stage.name) else {}
        self.outputs = {name: record.output for name, record in state.records.items()}
        self.options = state.get_used_options(stage)
        self.partitions: dict[str, dict[str, Any]] = {}
        if self.settings and stage.diff_spec.partition_option:
            rows = db.fetch_dicts(f"{stage.name}/diff:partitions")
            self.partitions = {row["name"]: row for row in rows}
            self.settings[stage.diff_spec.partition_option] = ",".join(self.partitions)

    def create_items_table(
        self, category: DiffCategory, partition_names: list[str], variables: Variables | None
    ) -> None:
        """Fill the temporary table `<database name>_items` with the items of `category`."""
        self._db.use_database(self._database_name)
        if partition_names:
            variables = {"partitions": [self.partitions[name] for name in partition_names]}
        self._db.run(f"{self._stage.name}/diff:{category.name}", variables)
        self._db.connection.execute(
            f"drop table if exists temp.{self._database_name}_items;"
            f"alter table temp.items rename to {self._database_name}_items"
        )


def _compare_datasets(
    db: Database,
    old_dataset: Path,
    new_dataset: Path,
    reporter: Reporter,
    max_partition_size: float = math.inf,
) -> Comparison:
    """Compare every stage. Partitions of more than `max_partition_size` items are skipped."""
    db.run("diff/changes")
    comparison = Comparison(db, old_dataset)
    stages = [
        stage for stage in TABLE_STAGES if stage.diff_spec.categories or stage.diff_spec.metrics
    ]
    old_state, new_state = load_task_state(db, "previous"), load_task_state(db, "wordlore")
    with reporter.track_progress("diff", len(stages)) as advance:
        for stage in stages:
            old = _StageSnapshot(db, stage, "previous", old_dataset, old_state)
            new = _StageSnapshot(db, stage, "wordlore", new_dataset, new_state)
            _compare_stage(comparison, stage, old, new, max_partition_size)
            advance(1)
    return comparison


def _compare_stage(
    comparison: Comparison,
    stage: AnyStage,
    old: _StageSnapshot,
    new: _StageSnapshot,
    max_partition_size: float,
) -> None:
    """Add the differences between the `old` and `new` snapshots of `stage` to `comparison`."""
    spec = stage.diff_spec
    if unbuilt_paths := [snapshot.path for snapshot in (old, new) if not snapshot.settings]:
        if stage in GAMES:
            comparison.not_compared[stage.name] = (
                f"the stage is missing or stale in {unbuilt_paths[0]}. Run `wordlore build` there."
            )
        return
    if stage in GAMES and comparison.db.is_decoded:
        comparison.not_compared[stage.name] = "the datasets divide words into different letters."
        return
    metric_changes = list(_find_partition_metric_changes(stage, old, new))
    # The table `settings` repeats the metrics of the first partition.
    comparison.settings.extend(
        change for change in _find_setting_changes(stage, old, new) if change not in metric_changes
    )
    comparison.settings.extend(metric_changes)
    all_partitions, compared_partitions = old.partitions | new.partitions, []
    for name in all_partitions:
        if reason := _find_skip_reason(stage, name, old, new, max_partition_size):
            comparison.not_compared[f"{stage.name} of {name}"] = reason
        else:
            compared_partitions.append(name)
    categories = spec.categories if compared_partitions or not all_partitions else ()
    comparison.categories.extend([*categories, *spec.derived_categories])
    # Equal task outputs imply equal items, of which there can be a hundred million.
    final_task = stage.final_task.name
    if old.outputs.get(final_task) == new.outputs.get(final_task):
        return
    variables = spec.get_template_variables(
        old.outputs.get(final_task), new.outputs.get(final_task)
    )
    for category in categories:
        source_task = category.source_task or final_task
        old_output, new_output = old.outputs.get(source_task), new.outputs.get(source_task)
        if category.requires_source_task and None in (old_output, new_output):
            continue
        if old_output is None or old_output != new_output:
            old.create_items_table(category, compared_partitions, variables)
            new.create_items_table(category, compared_partitions, variables)
            _insert_changes(comparison.db, category)
    spec.add_derived_changes(comparison.db, compared_partitions)


def _find_setting_changes(
    stage: AnyStage, old: _StageSnapshot, new: _StageSnapshot
) -> Iterator[SettingChange]:
    """Yield the changed rule options and metrics. An option not in `settings` has its default."""
    rule_options = [option for option in stage.declared_options if option.is_rule]
    defaults = {option.name: format_option_value(option.default) for option in rule_options}
    file_options = {option.name for option in rule_options if option.load}
    for name in [*defaults, *dict(stage.diff_spec.metrics)]:
        old_value, new_value = (side.settings.get(name, defaults.get(name)) for side in (old, new))
        is_other_file = name in file_options and old.options.get(name) != new.options.get(name)
        if old_value == new_value and is_other_file:
            new_value = f"{new_value} (edited)"
        if (old_value or "") != (new_value or ""):
            yield SettingChange(stage.name, name, old_value, new_value)


def _find_partition_metric_changes(
    stage: AnyStage, old: _StageSnapshot, new: _StageSnapshot
) -> Iterator[SettingChange]:
    """Yield the changed metrics of each partition that both snapshots have."""
    for partition in (name for name in new.partitions if name in old.partitions):
        for name, _ in stage.diff_spec.metrics:
            old_value = format_option_value(old.partitions[partition].get(name))
            new_value = format_option_value(new.partitions[partition].get(name))
            if old_value != new_value:
                yield SettingChange(stage.name, name, old_value, new_value, partition)


def _find_skip_reason(
    stage: AnyStage, partition: str, old: _StageSnapshot, new: _StageSnapshot, max_size: float
) -> str | None:
    """Return why the items of `partition` cannot be compared, or None if they can."""
    option = stage.diff_spec.partition_option
    for snapshot in (old, new):
        if partition not in snapshot.partitions:
            return f"it is missing from {snapshot.path}. Build both with --{option} {partition}."
    for snapshot in (old, new):
        if reason := snapshot.partitions[partition]["skip_reason"]:
            return f"{snapshot.path} {reason}"
    if max(snapshot.partitions[partition]["size"] for snapshot in (old, new)) > max_size:
        return f"it has more than {max_size:,} items."
    return None


def _insert_changes(db: Database, category: DiffCategory) -> None:
    """Insert the differences between `previous_items` and `wordlore_items` into `changes`."""
    if not category.transitions:
        db.run("diff/changes:insert_gained_and_lost", subject=category.name)
        return
    # Join in hash buckets, because even a join that spills to disk needs a minimum of memory.
    item_count = db.fetch_value("diff/changes:item_count")
    bucket_count = db.resources.count_batches(item_count, bytes_per_row=40)
    for bucket in range(bucket_count):
        db.run(
            "diff/changes:insert_transitions",
            subject=category.name,
            transitions=[*category.transitions],
            bucket=bucket,
            bucket_count=bucket_count,
        )
